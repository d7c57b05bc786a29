// Getting a file's bytes. Failures throw Error.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "platform/file.hpp"
#include "support/memory.hpp"

namespace collide {

// A growable buffer that starts unwritten.
class Bytes {
public:
    Bytes() = default;
    explicit Bytes(std::string_view content);

    std::string_view view() const { return {storage_.data() + begin_, end_ - begin_}; }

    // Makes room for `count` more bytes and returns it; `commit` then says how many were written.
    char* prepare(std::size_t count);
    void commit(std::size_t count) { end_ += count; }
    void drop_front(std::size_t count) { begin_ += count; }

private:
    BigArray<char> storage_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
};

// A file, a pipe or, for `-`, standard input.
class InputFile {
public:
    explicit InputFile(std::string path);

    bool is_regular() const { return size_.has_value(); }

    // Appends what has arrived, waiting if nothing has. False at the end.
    bool read_some(Bytes& bytes);
    void read_rest(Bytes& bytes);

    // Whether read_some would return without waiting.
    bool has_more_ready() const { return file_.is_ready(); }

private:
    void check(std::error_code failure) const;
    void check_size(std::size_t size) const;

    std::string path_;
    SystemFile file_;
    std::optional<std::size_t> size_;
    bool ended_ = false;
};

Bytes load_bytes(const std::string& path);

// Without the white space at either end.
std::string_view trimmed(std::string_view text);

// Reads all of `text`, trimmed, as a finite decimal number, whatever the locale.
bool parse_decimal(std::string_view text, double& value);

// The message for a number past limits::kCoordinate.
std::string beyond_largest_coordinate(double value);

// The start of `text`, cut at a character, for quoting in a message.
std::string excerpt(std::string_view text);

}  // namespace collide
