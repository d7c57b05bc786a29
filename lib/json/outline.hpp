// Where a JSON document ends and where the items of its long list start, found without parsing: enough to hand a
// scene's shapes to several threads.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "json/text.hpp"

namespace collide {

struct JsonOutline {
    struct Item {
        std::uint32_t begin = 0;  // from the start of the document
        std::uint32_t line = 0;
    };

    TextSpan whole;
    std::vector<Item> items;  // one more marks the closing bracket; none if there is no long list

    // Items `begin` to `end`, with the commas between them.
    TextSpan text_of(std::size_t begin, std::size_t end) const;

    // The document with its long list emptied, and every other value on its own line still.
    std::string without_items() const;
};

// Moves past the document at the cursor. Its long list is the member `list_key`, or itself if it is a list. Nothing if
// its end cannot be found.
std::optional<JsonOutline> outline_json(JsonCursor& cursor, std::string_view list_key);

}  // namespace collide
