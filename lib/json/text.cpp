#include "json/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "json/object_end.hpp"
#include "scene/limits.hpp"
#include "support/input.hpp"

namespace collide {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;

bool is_json_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

std::uint32_t count_line_breaks(std::string_view text) {
    return static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
}

// The offset after the string that opens at `at`; kNotFound if its line or the text ends first.
std::size_t string_end(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '\n'; ++at) {
        if (text[at] == '"') return at + 1;
        if (text[at] == '\\') ++at;
    }
    return kNotFound;
}

// The offset after the comment that opens at `at`; `at` itself if no whole comment does.
std::size_t comment_end(std::string_view text, std::size_t at) {
    const std::string_view opening = text.substr(at, 2);
    if (opening == "//") return std::min(text.find_first_of("\r\n", at), text.size());
    const std::size_t close = opening == "/*" ? text.find("*/", at + 2) : kNotFound;
    return close == kNotFound ? at : close + 2;
}

bool opens_scene(std::string_view text) {
    constexpr std::size_t kLookAhead = 32;
    if (!text.starts_with('{')) return false;
    const std::string_view key = trimmed(text.substr(1, kLookAhead));
    return key.starts_with("\"shapes\"") || key.starts_with("\"format\"");
}

// Listens to nlohmann's parser for nothing but the first fault.
struct SyntaxListener : nlohmann::json_sax<nlohmann::json> {
    std::size_t depth = 0;
    std::size_t fault_end = 0;
    std::string fault;

    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool key(string_t&) override { return true; }
    bool start_object(std::size_t) override { return ++depth <= limits::kDocumentNesting; }
    bool start_array(std::size_t size) override { return start_object(size); }
    bool end_object() override { return depth-- > 0; }
    bool end_array() override { return end_object(); }
    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& error) override {
        fault_end = position;
        fault = error.what();
        return false;
    }
};

// Rewords the library's message, and names the usual causes.
std::string describe_syntax_fault(std::string_view fault, std::string_view text, std::size_t at) {
    const auto says = [&](std::string_view words) { return fault.find(words) != kNotFound; };
    if (at >= text.size()) return "the text ends in the middle of a JSON value; is it cut short, or a bracket missing?";
    if (says("number overflow")) return "a number is too large";
    if (says("control character U+000A") || says("control character U+000D"))
        return "a string is not closed on its line";
    const std::size_t word = text.find_last_of(" \t\r\n[]{},:", at == 0 ? 0 : at - 1) + 1;
    std::string_view near = text.substr(std::min(word, at));
    near = near.substr(0, near.find_first_of("\r\n", 1));
    std::string problem = "expected a JSON value";
    if (near.starts_with("<<<<<<<")) {
        problem = "this is a merge conflict marker";
    } else if (near.starts_with('\'') || near.starts_with("\xE2\x80\x9C") || says("expected string literal")) {
        problem = "expected a key or text in straight double quotes";
    } else if (near.starts_with("NaN") || near.starts_with("Infinity") || near.starts_with("-Infinity")) {
        problem = "expected a finite number";
    } else if (near.starts_with("\xC2\xA0")) {
        problem = "a no-break space is not JSON white space";
    } else if (says("invalid string: forbidden character after backslash") || says("must be followed by 4 hex")) {
        problem = "a backslash in a string must be doubled";
    } else if (says("invalid string")) {
        problem = "a string holds a control character or a broken escape";
    } else if (says("invalid number")) {
        problem = "expected a number such as 0.5 or 1e3";
    } else if (says("expected ']'")) {
        problem = "expected a comma or ]";
    } else if (says("expected '}'")) {
        problem = "expected a comma or }";
    } else if (says("expected ':'")) {
        problem = "expected a colon";
    }
    return fmt::format("{}, near `{}`", problem, excerpt(near));
}

}  // namespace

char JsonCursor::peek_slowly() {
    while (at_ < text_.size()) {
        const char c = text_[at_];
        const std::size_t end = is_json_space(c) ? at_ + 1 : c == '/' ? comment_end(text_, at_) : at_;
        if (end == at_) return c;
        line_ += count_line_breaks(text_.substr(at_, end - at_));
        at_ = end;
    }
    return '\0';
}

bool JsonCursor::skip_token() {
    const char first = peek();
    const std::size_t end = first == '"' ? string_end(text_, at_) : first == '\0' || first == '/' ? kNotFound : at_ + 1;
    if (end != kNotFound) at_ = end;
    return end != kNotFound;
}

TextSpan JsonCursor::take_value() {
    const char first = peek();
    const TextSpan start = rest();
    const ObjectExtent object = first == '{' ? measure_plain_object(start.text) : ObjectExtent{};
    const std::size_t begin = at_;
    bool whole = true;
    if (object.length != 0) {
        at_ += object.length;
        line_ += object.line_breaks;
    } else if (first == '{' || first == '[' || first == '"') {
        std::size_t depth = 0;
        do {
            const char c = peek();
            depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
            whole = skip_token();
        } while (whole && depth > 0);
    } else {
        const auto ends_word = [](char c) { return is_json_space(c) || c == ',' || c == ']' || c == '}' || c == '/'; };
        while (at_ < text_.size() && !ends_word(text_[at_])) ++at_;
    }
    return {start.text.substr(0, whole ? at_ - begin : 0), start.line};
}

void relax_json(std::string& text) {
    std::size_t comma = kNotFound;  // the last token, if it is a comma that follows a value
    char previous = '[';
    for (std::size_t at = 0; at < text.size();) {
        const char c = text[at];
        if (is_json_space(c)) {
            ++at;
        } else if (c == '/') {
            const std::size_t end = comment_end(text, at);
            if (end == at) return;
            for (; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
        } else {
            if ((c == ']' || c == '}') && comma != kNotFound) text[comma] = ' ';
            comma = c == ',' && previous != '[' && previous != '{' ? at : kNotFound;
            previous = c;
            at = c == '"' ? string_end(text, at) : at + 1;
        }
    }
}

std::string with_long_integers_as_decimals(std::string_view text) {
    const auto overflows = [](std::string_view word, auto value) {
        const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), value);
        return failure == std::errc::result_out_of_range && end == word.data() + word.size();
    };
    std::string out;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = text[at] == '"' ? string_end(text, at) : text.find_first_not_of("+-.0123456789eE", at);
        const std::string_view word = text.substr(at, std::max<std::size_t>(end - at, 1));
        out += word;
        if (word[0] == '-' ? overflows(word, std::int64_t{}) : overflows(word, std::uint64_t{})) out += ".0";
        at += word.size();
    }
    return out;
}

bool starts_like_json(std::string_view text) {
    const char first = JsonCursor({text}).peek();
    return first == '{' || first == '[';
}

std::string quote_json(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string unquote_json(std::string_view quoted) {
    if (quoted.find('\\') != kNotFound) {
        const nlohmann::json value =
            nlohmann::json::parse(quoted.data(), quoted.data() + quoted.size(), nullptr, false);
        if (value.is_string()) return value.get<std::string>();
    }
    return std::string(quoted.substr(1, quoted.size() - 2));
}

void reject_json(TextSpan json, const std::string& file) {
    std::string text(json.text);
    relax_json(text);
    SyntaxListener listener;
    const bool whole_input = false;
    if (nlohmann::json::sax_parse(text, &listener, nlohmann::json::input_format_t::json, whole_input)) {
        JsonCursor cursor({text, json.line});
        cursor.take_value();
        cursor.peek();
        throw Error("bad-syntax", "expected one JSON value with nothing after it", file, cursor.line());
    }
    if (trimmed(text).empty()) throw Error("bad-syntax", "expected JSON, but the file is empty", file);
    if (listener.fault.empty()) {
        throw Error("limit-exceeded",
                    fmt::format("lists and objects are nested more than {} deep", limits::kDocumentNesting), file,
                    json.line);
    }
    const std::size_t at = listener.fault_end - 1;
    const std::uint32_t line =
        json.line + count_line_breaks(text.substr(0, std::min(at, text.find_last_not_of(" \r\n"))));
    if (listener.fault.find("ill-formed UTF-8") != kNotFound) {
        throw Error("bad-encoding", "the text is not UTF-8; save the file as UTF-8", file, line);
    }
    throw Error("bad-syntax", describe_syntax_fault(listener.fault, text, at), file, line);
}

std::size_t DocumentSplitter::find_end(std::string_view text) {
    static constexpr std::array<bool, 256> kMatters = [] {
        std::array<bool, 256> table{};
        for (const char c : std::string_view("\"\\/*{}[]:,\n")) table[static_cast<unsigned char>(c)] = true;
        return table;
    }();
    for (std::size_t at = at_; at < text.size(); at_ = ++at) {
        const char c = text[at];
        if (!kMatters[static_cast<unsigned char>(c)]) continue;
        const bool needs_next = c == '/' || c == '*' || c == '\\';
        if (needs_next && at + 1 == text.size()) break;
        const char next = needs_next ? text[at + 1] : '\0';
        if (state_ == State::plain) {
            if (c == '{' && depth_ > 0 && !value_due_ && text[at - 1] == '\n' && opens_scene(text.substr(at)))
                return at;
            if (c != '\n' && c != '/') value_due_ = c == ':' || c == ',' || c == '[';
            if (c == '{' && depth_ > 0) {
                // Most of a large scene is short objects on one line each.
                constexpr std::size_t kShortObject = 512;
                const ObjectExtent object = measure_plain_object(text.substr(at, kShortObject));
                if (object.length != 0 && object.line_breaks == 0) {
                    at += object.length - 1;
                    continue;
                }
            }
            if (c == '{' || c == '[') ++depth_;
            if ((c == '}' || c == ']') && depth_-- <= 1) return at + 1;
            if (c == '"') state_ = State::string;
            if (c == '/' && (next == '/' || next == '*')) {
                state_ = next == '/' ? State::line_comment : State::block_comment;
                ++at;
            }
        } else if (state_ == State::block_comment) {
            if (c == '*' && next == '/') {
                state_ = State::plain;
                ++at;
            }
        } else if (c == '\n' || (state_ == State::string && c == '"')) {
            state_ = State::plain;
        } else if (state_ == State::string && c == '\\') {
            ++at;
        }
    }
    return 0;
}

std::size_t next_scene_start(std::string_view text) {
    for (std::size_t at = text.find("\n{"); at != kNotFound; at = text.find("\n{", at + 1)) {
        if (opens_scene(text.substr(at + 1))) return at + 1;
    }
    return kNotFound;
}

}  // namespace collide
