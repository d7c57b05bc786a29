// JSON as text: stepping over values without parsing them, which is how readers cut up a document and find lines.
// Comments and trailing commas are allowed throughout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "support/diagnostic.hpp"
#include "support/function_ref.hpp"

namespace collide {

// Some text, and the line of its file on which it starts.
struct TextSpan {
    std::string_view text;
    std::uint32_t line = 1;
};

// Checks only what it needs to find its way: what it steps over may still be malformed.
class JsonCursor {
public:
    explicit JsonCursor(TextSpan span) : text_(span.text), line_(span.line) {}

    // The next character that is not white space or a comment, which it moves up to; 0 at the end.
    char peek() {
        while (at_ < text_.size() && (text_[at_] == ' ' || text_[at_] == '\n')) line_ += text_[at_++] == '\n' ? 1 : 0;
        return at_ < text_.size() && text_[at_] > ' ' && text_[at_] != '/' ? text_[at_] : peek_slowly();
    }

    bool take(char wanted) {
        if (peek() != wanted) return false;
        ++at_;
        return true;
    }

    bool at_end() { return peek() == '\0' && at_ == text_.size(); }
    std::size_t offset() const { return at_; }
    std::uint32_t line() const { return line_; }
    TextSpan rest() const { return {text_.substr(at_), line_}; }

    // Moves on by `bytes`, to a place that is known to be on `line`.
    void jump(std::size_t bytes, std::uint32_t line) {
        at_ += bytes;
        line_ = line;
    }

    // Its text is empty if no whole value comes next.
    TextSpan take_value();

private:
    char peek_slowly();
    bool skip_token();  // a string, or one character

    std::string_view text_;
    std::size_t at_ = 0;
    std::uint32_t line_;
};

// Replaces comments and trailing commas by spaces, so that every offset and line stays.
void relax_json(std::string& text);

// For JSON without comments: adds `.0` to each whole number that does not fit in 64 bits, which simdjson would refuse.
std::string with_long_integers_as_decimals(std::string_view text);

// Whether text that starts so is JSON.
bool starts_like_json(std::string_view text);

// Quoted and escaped as properties are, which are compared as text; reports spell a tab another way (json_string).
// Malformed UTF-8 becomes U+FFFD.
std::string quote_json(std::string_view text);

// The text that a quoted JSON string stands for.
std::string unquote_json(std::string_view quoted);

// The error for text that could not be read as JSON.
[[noreturn]] void reject_json(TextSpan json, const std::string& file);

// Finds where each document of a stream ends, as its bytes arrive.
class DocumentSplitter {
public:
    // `text` starts where the document does and grows from call to call. Returns its length, or 0 until it is whole.
    // One that was cut short ends where a scene starts a line and no value could stand.
    std::size_t find_end(std::string_view text);

private:
    enum class State : std::uint8_t { plain, string, line_comment, block_comment };

    State state_ = State::plain;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    bool value_due_ = false;  // after a colon, a comma or an opening bracket
};

// The offset of the first line after the first that opens a scene with `format` or `shapes`, or npos: where reading
// can go on after a document whose end is lost.
std::size_t next_scene_start(std::string_view text);

}  // namespace collide
