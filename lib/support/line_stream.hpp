// Lines from a file or a pipe, in batches of whatever has arrived: a file gives large ones, and a program that writes
// one line and waits gives one at a time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/input.hpp"

namespace collide {

struct NumberedLine {
    std::string_view text;
    std::uint32_t number;
};

class LineStream {
public:
    // `-` is standard input. Failures throw Error.
    explicit LineStream(const std::string& path) : path_(path), file_(path) {}

    // Waits for at least one line that is not blank; empty at the end. Valid until the next call.
    const std::vector<NumberedLine>& next_batch();

private:
    void read_batch();
    void split_lines();

    std::string path_;
    InputFile file_;
    Bytes bytes_;
    std::size_t searched_ = 0;  // leading bytes known to hold no line end
    std::uint32_t line_count_ = 0;
    bool ended_ = false;
    std::vector<NumberedLine> lines_;
};

}  // namespace collide
