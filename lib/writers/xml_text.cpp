#include "writers/xml_text.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace collide {

std::string xml_escaped(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const std::string_view character = text.substr(0, std::max<std::size_t>(1, utf8_length(text)));
        text.remove_prefix(character.size());
        const char first = character[0];
        if (first == '&') {
            out += "&amp;";
        } else if (first == '<') {
            out += "&lt;";
        } else if (first == '>') {
            out += "&gt;";
        } else if (first == '"') {
            out += "&quot;";
        } else if (first == '\'' || first == '\n' || first == '\r' || first == '\t') {
            out += "&#" + std::to_string(first) + ';';
        } else if (first >= ' ' && first <= '~') {
            out += first;
        } else if (character == "\xEF\xBF\xBE" || character == "\xEF\xBF\xBF") {
            out += character.back() == '\xBE' ? "\\ufffe" : "\\uffff";
        } else {
            out += printable(character);
        }
    }
    return out;
}

}  // namespace collide
