#include "suite/starter/suite_text.hpp"

#include <fmt/core.h>

#include "json/writing.hpp"

namespace collide {

std::string joined_with(const std::vector<std::string>& items, std::string_view separator) {
    std::string text;
    for (const std::string& item : items) text.append(&item == items.data() ? "" : separator).append(item);
    return text;
}

std::string quoted_list(const std::vector<std::string>& items) {
    std::string text = "[";
    for (const std::string& item : items) append_json_string(text.append(&item == items.data() ? "" : ", "), item);
    return text + ']';
}

std::string list_member(std::string_view key, const std::vector<std::string>& items, std::size_t indent) {
    constexpr std::size_t kWidth = 118;
    std::string text = json_string(key) + ": [";
    const std::size_t margin = indent + text.size();
    std::size_t column = margin;
    for (const std::string& item : items) {
        const std::string quoted = json_string(item);
        if (&item != items.data()) {
            const bool fits = column + 2 + quoted.size() <= kWidth;
            text += fits ? ", " : ",\n" + std::string(margin, ' ');
            column = fits ? column + 2 : margin;
        }
        text += quoted;
        column += quoted.size();
    }
    return text + ']';
}

std::string entry_text(const std::vector<std::string>& members) {
    return fmt::format("{{\n      {}\n    }}", joined_with(members, ",\n      "));
}

}  // namespace collide
