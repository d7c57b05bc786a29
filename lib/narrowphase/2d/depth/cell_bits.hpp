// A grid with a bit for each cell, read 64 cells at a time.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/bounds.hpp"
#include "geometry/pieces.hpp"

namespace collide {

class CellBits {
public:
    static constexpr std::int64_t kWord = 64;

    CellBits(std::int64_t width, std::int64_t height)
        : width_(width),
          height_(height),
          stride_(width / kWord + 4),
          words_(static_cast<std::size_t>(stride_ * height)) {}

    std::int64_t width() const { return width_; }
    std::int64_t height() const { return height_; }
    bool any() const;

    // The cells from `column` on, the first in the lowest bit. It may be up to a word outside, where all are clear.
    std::uint64_t word_from(std::int64_t column, std::int64_t row) const {
        const std::uint64_t* word = &words_[index_of(column, row)];
        const auto shift = static_cast<unsigned>(column & (kWord - 1));
        return word[0] >> shift | word[1] << 1 << (kWord - 1 - shift);
    }

    // Sets more cells of the word that starts at `column`, a multiple of kWord.
    void add_word(std::int64_t column, std::int64_t row, std::uint64_t cells) {
        words_[index_of(column, row)] |= cells;
    }

    void add_run(std::int64_t row, std::int64_t begin, std::int64_t end);

private:
    std::size_t index_of(std::int64_t column, std::int64_t row) const {
        return static_cast<std::size_t>(row * stride_) + static_cast<std::size_t>(column + kWord) / kWord;
    }

    std::int64_t width_;
    std::int64_t height_;
    std::int64_t stride_;
    std::vector<std::uint64_t> words_;
};

// The cells that lie inside any one piece, in a grid that starts at `bounds.min` and covers them all.
CellBits cells_inside(const Pieces& pieces, const Bounds2& bounds, Vec2 cell);

}  // namespace collide
