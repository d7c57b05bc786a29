// A JSON document cut up but not parsed: enough to tell its format, and to hand its shapes to several threads.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "json/text.hpp"

namespace collide {

struct JsonOutline {
    struct Member {
        std::string key;  // in lower case
        TextSpan value;   // without text for the list of `shapes`
    };

    struct Item {
        std::uint32_t begin = 0;  // from the start of the document
        std::uint32_t line = 0;
    };

    TextSpan whole;
    std::vector<Member> members;  // if it is an object
    std::vector<Item> items;      // of `shapes`, or its own if it is a list; one more marks the closing bracket

    const Member* find(std::string_view key) const;
};

// Moves past the document at the cursor. Nothing if its end cannot be found.
std::optional<JsonOutline> outline_json(JsonCursor& cursor);

}  // namespace collide
