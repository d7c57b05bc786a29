// Matching and wording of names that people type.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace collide {

// ASCII letters only; other bytes are kept.
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

inline bool is_one_of(std::string_view word, std::span<const std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

// `*` matches any run of characters, `?` one character, `[a-z]` and `[!a-z]` a set; `\` escapes the next one.
// A pattern also matches its own text, so a layer named "Walls [old]" can be typed as it is.
bool glob_match(std::string_view pattern, std::string_view text);
bool glob_match_any(std::span<const std::string> patterns, std::string_view text);

// The choice that `word` is most likely a slip for; empty if none is close.
std::string_view near_miss(std::string_view word, std::span<const std::string_view> choices);

// `; did you mean "x"?`, or nothing if no choice is close.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> choices);

// With a backslash before each of the characters in `special`.
std::string backslashed(std::string_view text, std::string_view special);

// `"a", "b"`, with ` and more` after the first dozen.
std::string some_quoted(std::span<const std::string> names);

// "1 shape", "1,200 shapes".
std::string counted(std::size_t count, std::string_view noun);
std::string with_separators(std::size_t count);

// The length of the well-formed UTF-8 character that starts `text`, or 0.
std::size_t utf8_length(std::string_view text);

// `text` with control characters and malformed bytes spelled out, so that it cannot drive a terminal.
std::string printable(std::string_view text);

// Terminal columns that `text` takes.
std::size_t display_width(std::string_view text);

}  // namespace collide
