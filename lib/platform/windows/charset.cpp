#include "platform/charset.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "platform/windows/system.hpp"

namespace collide {
namespace {

// Windows knows encodings only by number. 0 if this one has none.
unsigned code_page_of(std::string name) {
    constexpr std::pair<std::string_view, unsigned> kNamed[] = {
        {"us-ascii", 20127}, {"ascii", 20127},   {"latin1", 28591},  {"koi8-r", 20866},
        {"koi8-u", 21866},   {"shift_jis", 932}, {"gbk", 936},       {"gb2312", 936},
        {"euc-kr", 949},     {"big5", 950},      {"gb18030", 54936}, {"euc-jp", 20932}};
    constexpr std::pair<std::string_view, unsigned> kNumbered[] = {{"windows-", 0}, {"cp", 0}, {"iso-8859-", 28590}};
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    for (const auto& [known, page] : kNamed) {
        if (name == known) return page;
    }
    const char* const end = name.data() + name.size();
    for (const auto& [prefix, first] : kNumbered) {
        unsigned number = 0;
        if (name.starts_with(prefix) && std::from_chars(name.data() + prefix.size(), end, number).ptr == end)
            return first + number;
    }
    return 0;
}

}  // namespace

std::optional<std::string> convert_to_utf8(std::string_view text, const std::string& encoding) {
    const unsigned page = code_page_of(encoding);
    if (page == 0 || IsValidCodePage(page) == 0) return std::nullopt;
    const std::wstring wide = widened(text, page, MB_ERR_INVALID_CHARS);
    if (wide.empty() && !text.empty()) return std::nullopt;
    return narrowed(wide);
}

}  // namespace collide
