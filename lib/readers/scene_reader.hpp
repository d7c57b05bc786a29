// The native scene format.
//
// One quick pass finds the document's members and where each shape starts, without parsing them. The settings and
// prototypes are read first, wherever they stand. Then runs of shapes are parsed on all threads, straight into place.
// A run that needs other files or the limits' counters is read afterwards, on one thread and in order.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "readers/json_text.hpp"
#include "readers/session.hpp"

namespace collide {

// A JSON document, cut up but not parsed.
struct JsonOutline {
    struct Member {
        std::string key;  // in lower case
        TextSpan value;
    };

    // Offsets are from the start of the document.
    struct Item {
        std::uint32_t begin = 0;
        std::uint32_t line = 0;
    };

    TextSpan whole;
    std::vector<Member> members;  // if it is an object
    std::vector<Item> items;      // of `shapes`, or its own if it is a list; one more marks the closing bracket

    const Member* find(std::string_view key) const;
};

// Moves past the document at the cursor. Nothing if its end cannot be found.
std::optional<JsonOutline> outline_json(JsonCursor& cursor);

// Ids are not yet known to be unique.
Scene read_native_scene(const JsonOutline& outline, const Source& source);

// Throws for the first shape whose id an earlier one has.
void check_unique_ids(const Scene& scene);

}  // namespace collide
