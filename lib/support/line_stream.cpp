#include "support/line_stream.hpp"

#include <algorithm>

#include "scene/limits.hpp"
#include "support/diagnostic.hpp"
#include "support/encoding.hpp"
#include "support/text.hpp"

namespace collide {

void LineStream::read_batch() {
    constexpr std::size_t kBatchBytes = std::size_t{1} << 20;
    do {
        ended_ = !file_.read_some(bytes_);
    } while (!ended_ && bytes_.view().size() < kBatchBytes && file_.has_more_ready());
    if (line_count_ > 0) return;
    // UTF-16 comes from a saved file, never from a live program, so it is read whole.
    if (is_wide_text(bytes_.view())) {
        if (!ended_) file_.read_rest(bytes_);
        ended_ = true;
    }
    decode_text(bytes_, path_);
    searched_ = std::min(searched_, bytes_.view().size());
}

void LineStream::split_lines() {
    while (!bytes_.view().empty()) {
        const std::string_view rest = bytes_.view();
        searched_ = std::min(rest.find('\n', searched_), rest.size());
        if (searched_ > limits::kQuestionBytes) {
            throw Error("limit-exceeded", "a line may have at most " + counted(limits::kQuestionBytes, "byte"), path_,
                        line_count_ + 1);
        }
        if (searched_ == rest.size() && !ended_) return;
        ++line_count_;
        const std::string_view line = trimmed(rest.substr(0, searched_));
        if (!line.empty() && !line.starts_with("//")) lines_.push_back({line, line_count_});
        bytes_.drop_front(std::min(searched_ + 1, rest.size()));
        searched_ = 0;
    }
}

const std::vector<NumberedLine>& LineStream::next_batch() {
    lines_.clear();
    while (lines_.empty() && !ended_) {
        read_batch();
        split_lines();
    }
    return lines_;
}

}  // namespace collide
