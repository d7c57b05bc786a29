#include "support/text.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include <fmt/core.h>

namespace collide {
namespace {

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

// Removes and returns the first character; a malformed byte stands for itself.
char32_t take_character(std::string_view& text) {
    const std::size_t length = std::max<std::size_t>(utf8_length(text), 1);
    char32_t code = static_cast<unsigned char>(text[0]);
    if (length > 1) code &= 0xFFU >> (length + 1);
    for (std::size_t i = 1; i < length; ++i) code = code << 6 | (static_cast<unsigned char>(text[i]) & 0x3FU);
    text.remove_prefix(length);
    return code;
}

bool in_set(std::string_view set, char32_t wanted) {
    const bool negated = set.starts_with('!');
    if (negated) set.remove_prefix(1);
    while (!set.empty()) {
        const char32_t low = take_character(set);
        char32_t high = low;
        if (set.size() > 1 && set[0] == '-') {
            set.remove_prefix(1);
            high = take_character(set);
        }
        if (low <= wanted && wanted <= high) return !negated;
    }
    return negated;
}

// Removes one element other than `*` from `pattern` and says whether it matches.
bool take_element(std::string_view& pattern, char32_t wanted) {
    const char32_t first = take_character(pattern);
    if (first == '?') return true;
    if (first == '\\' && !pattern.empty()) return take_character(pattern) == wanted;
    const std::size_t close = first == '[' ? pattern.find(']', 1) : std::string_view::npos;
    if (close == std::string_view::npos) return first == wanted;
    const std::string_view set = pattern.substr(0, close);
    pattern.remove_prefix(close + 1);
    return in_set(set, wanted);
}

// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string result(text);
    std::transform(result.begin(), result.end(), result.begin(), lower);
    return result;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return lower(x) == lower(y); });
}

bool glob_match(std::string_view pattern, std::string_view text) {
    if (pattern == text) return true;
    std::optional<std::string_view> after_star;
    std::string_view retry_from;
    while (!text.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = pattern;
            retry_from = text;
        } else if (pattern.empty() || !take_element(pattern, take_character(text))) {
            if (!after_star) return false;
            take_character(retry_from);
            pattern = *after_star;
            text = retry_from;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

bool glob_match_any(std::span<const std::string> patterns, std::string_view text) {
    return std::any_of(patterns.begin(), patterns.end(),
                       [&](const std::string& pattern) { return glob_match(pattern, text); });
}

std::string_view near_miss(std::string_view word, std::span<const std::string_view> choices) {
    constexpr std::size_t kLongestName = 200;
    if (word.size() > kLongestName) return {};
    const std::string typed = lower_case(word);
    std::string_view best;
    std::size_t best_distance = std::max<std::size_t>(1, (word.size() + 1) / 3) + 1;
    for (const std::string_view choice : choices) {
        if (choice.size() > kLongestName) continue;
        const std::string known = lower_case(choice);
        const std::size_t shorter = std::min(typed.size(), known.size());
        const bool abbreviation = shorter >= 3 && (known.starts_with(typed) || typed.starts_with(known));
        const std::size_t distance = std::min(edit_distance(typed, known), abbreviation ? 1 : kLongestName);
        if (distance < best_distance && distance < shorter) {
            best = choice;
            best_distance = distance;
        }
    }
    return best;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> choices) {
    const std::string_view guess = near_miss(word, choices);
    return guess.empty() ? std::string() : fmt::format("; did you mean \"{}\"?", guess);
}

std::string backslashed(std::string_view text, std::string_view special) {
    std::string out;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) out += '\\';
        out += letter;
    }
    return out;
}

std::string some_quoted(std::span<const std::string> names) {
    constexpr std::size_t kShown = 12;
    std::string list;
    for (const std::string& name : names.first(std::min(names.size(), kShown)))
        list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", name);
    return names.size() > kShown ? list + " and more" : list;
}

std::string with_separators(std::size_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_separators(count), noun, count == 1 ? "" : "s");
}

std::size_t utf8_length(std::string_view text) {
    const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
    const int first = byte(0);
    if (first < 0x80) return text.empty() ? 0 : 1;
    if (first < 0xC2 || first > 0xF4) return 0;
    const std::size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
    const int low = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    const int high = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    if (byte(1) < low || byte(1) > high) return 0;
    for (std::size_t i = 2; i < length; ++i) {
        if ((byte(i) & 0xC0) != 0x80) return 0;
    }
    return length;
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::string_view character = text.substr(0, utf8_length(text));
        const auto code = static_cast<unsigned>(take_character(text));
        const bool reorders_text = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
        if (character.empty() || code < 0x20 || (code >= 0x7F && code < 0xA0)) {
            result += code == '\n' ? "\\n" : code == '\t' ? "\\t" : fmt::format("\\x{:02x}", code);
        } else if (reorders_text) {
            result += fmt::format("\\u{:04x}", code);
        } else {
            result += character;
        }
    }
    return result;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const char32_t code = take_character(text);
        const auto between = [&](char32_t low, char32_t high) { return low <= code && code <= high; };
        if (between(0x300, 0x36F) || between(0x200B, 0x200F) || between(0xFE00, 0xFE0F)) continue;
        const bool wide = between(0x1100, 0x115F) || between(0x2E80, 0xA4CF) || between(0xAC00, 0xD7A3) ||
                          between(0xF900, 0xFAFF) || between(0xFF00, 0xFF60) || between(0x1F300, 0x1FAFF) ||
                          between(0x20000, 0x3FFFD);
        width += wide ? 2 : 1;
    }
    return width;
}

}  // namespace collide
