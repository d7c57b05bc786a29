#include "support/input.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <system_error>

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/diagnostic.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {

Bytes::Bytes(std::string_view content) {
    std::copy(content.begin(), content.end(), prepare(content.size()));
    commit(content.size());
}

char* Bytes::prepare(std::size_t count) {
    if (end_ + count > storage_.size()) {
        const std::string_view content = view();
        BigArray<char> larger(2 * content.size() + count);
        std::copy(content.begin(), content.end(), larger.data());
        storage_ = std::move(larger);
        begin_ = 0;
        end_ = content.size();
    }
    return storage_.data() + end_;
}

InputFile::InputFile(std::string path) : path_(std::move(path)) {
    check(file_.open_to_read(path_));
    size_ = file_.size();
}

void InputFile::check(std::error_code failure) const {
    if (!failure) return;
    const std::string reason =
        failure == std::errc::is_a_directory ? "it is a folder; name the files in it" : lower_case(failure.message());
    throw Error("read-failed", "cannot read the file: " + reason, path_);
}

void InputFile::check_size(std::size_t size) const {
    if (size <= limits::kFileBytes) return;
    throw Error("limit-exceeded", fmt::format("the input is larger than {}", counted(limits::kFileBytes, "byte")),
                path_);
}

bool InputFile::read_some(Bytes& bytes) {
    constexpr std::size_t kPipeful = std::size_t{1} << 16;
    if (ended_) return false;
    check_size(bytes.view().size());
    std::error_code failure;
    const std::size_t count = file_.read({bytes.prepare(kPipeful), kPipeful}, failure);
    check(failure);
    bytes.commit(count);
    ended_ = count == 0;
    return !ended_;
}

void InputFile::read_rest(Bytes& bytes) {
    const std::size_t size = size_.value_or(0);
    if (size == 0 || !file_.is_at_start()) {
        while (read_some(bytes)) continue;
        return;
    }
    constexpr std::size_t kShare = std::size_t{2} << 20;
    check_size(size);
    char* room = bytes.prepare(size);
    parallel_blocks(size, kShare, [&](Block block) {
        for (std::size_t at = block.begin; at < block.end;) {
            std::error_code failure;
            const std::size_t count = file_.read_at(at, {room + at, block.end - at}, failure);
            check(failure);
            if (count == 0) throw Error("read-failed", "the file shrank while it was being read", path_);
            at += count;
        }
    });
    bytes.commit(size);
    ended_ = true;
}

Bytes load_bytes(const std::string& path) {
    Bytes bytes;
    InputFile(path).read_rest(bytes);
    return bytes;
}

std::string_view trimmed(std::string_view text) {
    const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

bool parse_decimal(std::string_view text, double& value) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const auto [end, failure] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return failure == std::errc() && end == text.data() + text.size() && std::isfinite(value);
}

std::string beyond_largest_coordinate(double value) {
    return fmt::format("{} is beyond the largest coordinate, {:g}", value, limits::kCoordinate);
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t kLongest = 40;
    if (text.size() <= kLongest) return std::string(text);
    std::size_t length = kLongest;
    while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) --length;
    return std::string(text.substr(0, length)) + "...";
}

}  // namespace collide
