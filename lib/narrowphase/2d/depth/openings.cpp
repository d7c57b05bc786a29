#include "narrowphase/2d/depth/openings.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

constexpr std::int64_t kWord = CellBits::kWord;

// The size that a quarter of the pieces fall short of along each axis: for a tile layer, that of a tile.
Vec2 small_piece_size(const Composite& body) {
    std::vector<double> sizes;
    Vec2 size;
    for (const int axis : {0, 1}) {
        sizes.clear();
        for (const auto& item : body.tree().items(body.tree().root())) {
            if (body.pieces()[item.index].has_area()) sizes.push_back(item.bounds.size()[axis]);
        }
        if (sizes.empty()) return {};
        const auto quartile = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 4);
        std::nth_element(sizes.begin(), quartile, sizes.end());
        size[axis] = *quartile;
    }
    return size;
}

}  // namespace

std::optional<Openings> Openings::between(const CompositePair& pair, const PairLimits& limits) {
    constexpr double kCellsAcrossPiece = 8;  // enough to fill most of a disc or of an isometric tile
    constexpr double kShiftsPerPiece = 2048;
    constexpr double kMostShifts = 1 << 28;
    Vec2 cell = lowest(small_piece_size(pair.a), small_piece_size(pair.b)) / kCellsAcrossPiece;
    if (std::min(cell.x, cell.y) <= 0) return std::nullopt;
    const Vec2 extent = pair.a.bounds().size() + pair.b.bounds().size();
    const double most =
        std::min(kMostShifts, kShiftsPerPiece * static_cast<double>(pair.a.pieces().size() + pair.b.pieces().size()));
    // Doubling keeps the cells in step with tiles. Two that are half a cell apart must overlap by more than the slack.
    for (const int axis : {0, 1}) {
        while (cell[axis] * (0.5 - 2 * tolerance::kBitCellInset) <= 2 * limits.slack) cell[axis] *= 2;
    }
    while ((extent.x / cell.x + kWord) * (extent.y / cell.y + 1) > most) cell = cell * 2.0;

    CellBits a = cells_inside(pair.a.pieces(), pair.a.bounds(), cell);
    CellBits b = cells_inside(pair.b.pieces(), pair.b.bounds(), cell);
    if (!a.any() || !b.any()) return std::nullopt;
    const Vec2 last_of_b = scaled(Vec2{static_cast<double>(b.width() - 1), static_cast<double>(b.height() - 1)}, cell);
    const Vec2 no_shift = pair.a.bounds().min - (pair.b.bounds().min + last_of_b + pair.offset);
    return Openings(std::move(a), std::move(b), cell, no_shift, limits.noise);
}

Openings::Openings(CellBits a, CellBits b, Vec2 cell, Vec2 no_shift, double noise)
    : a_(std::move(a)),
      b_(std::move(b)),
      blocked_(a_.width() + b_.width() - 1, a_.height() + b_.height() - 1),
      cell_(cell),
      no_shift_(no_shift),
      noise_(noise),
      tried_(static_cast<std::size_t>(blocked_.height() + 2)) {}

void Openings::widen(double farthest, std::size_t most_steps) {
    constexpr std::size_t kGrowth = 4;
    constexpr double kRingShare = 1.0 / 32;
    const std::size_t wanted = kGrowth * found_.size() + 1;
    while (found_.size() < wanted && radius_ < farthest && steps_ <= most_steps) {
        const double radius = std::min(farthest, radius_ + std::max(std::min(cell_.x, cell_.y), radius_ * kRingShare));
        try_within(radius);
        radius_ = radius;
    }
    tree_.assign(found_.size(), [&](std::size_t i) { return found_[i]; });
}

// One more shift all round stands for those that part the bodies' bounds, and no shortest translation lies beyond it.
void Openings::try_within(double radius) {
    const auto shifts_within = [&](int axis, double reach, std::int64_t count) {
        const auto shift_at = [&](double at) {
            const double nearest = std::floor((at - no_shift_[axis]) / cell_[axis] + 0.5);
            return static_cast<std::int64_t>(std::clamp(nearest, -1.0, static_cast<double>(count)));
        };
        return Tried{shift_at(-reach - noise_), shift_at(reach + noise_) + 1};
    };
    const Tried rows = shifts_within(1, radius, blocked_.height());
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
        const double aside = std::max(0.0, std::abs(no_shift_.y + static_cast<double>(row) * cell_.y) - cell_.y / 2);
        const double reach = std::sqrt(std::max(0.0, radius * radius - aside * aside));
        const Tried columns = shifts_within(0, reach, blocked_.width());
        Tried& tried = tried_[static_cast<std::size_t>(row + 1)];
        if (tried.begin == tried.end) tried = {columns.begin, columns.begin};
        try_shifts(row, columns.begin, tried.begin);
        try_shifts(row, tried.end, columns.end);
        tried = columns;
    }
    steps_ += static_cast<std::size_t>(rows.end - rows.begin);
}

void Openings::try_shifts(std::int64_t row, std::int64_t begin, std::int64_t end) {
    constexpr std::size_t kStepsToKeep = 64;  // so that the step limit bounds memory too
    for (std::int64_t column = begin; column < end; ++column) {
        if (row >= 0 && row < blocked_.height()) {
            column += std::countr_one(blocked_.word_from(column, row));
            if (column >= end) return;
            if (column >= 0 && column < blocked_.width() && mark_if_blocked(column, row)) continue;
        }
        const Vec2 at = no_shift_ + scaled(Vec2{static_cast<double>(column), static_cast<double>(row)}, cell_);
        found_.push_back(grown(Bounds2{at - cell_ * 0.5, at + cell_ * 0.5}, 2 * noise_));
        steps_ += kStepsToKeep;
    }
}

// The cell of b that is found in the way also blocks many shifts beside this one, which are marked with it.
bool Openings::mark_if_blocked(std::int64_t column, std::int64_t row) {
    const std::int64_t right = column - (b_.width() - 1);
    const std::int64_t down = row - (b_.height() - 1);
    const std::int64_t x_end = std::min(b_.width(), a_.width() - right);
    const std::int64_t y_begin = std::max<std::int64_t>(0, -down);
    const std::int64_t y_end = std::min(b_.height(), a_.height() - down);
    // Neighbouring rows are much alike, so rows far apart are tried first.
    constexpr std::int64_t kRowStride = 16;
    for (std::int64_t start = y_begin; start < y_begin + kRowStride; ++start) {
        for (std::int64_t y = start; y < y_end; y += kRowStride) {
            for (std::int64_t x = std::max<std::int64_t>(0, -right); x < x_end; x += kWord) {
                ++steps_;
                const std::uint64_t both = b_.word_from(x, y) & a_.word_from(x + right, y + down);
                if (both == 0) continue;
                const std::int64_t skipped = column % kWord;
                const std::int64_t of_a = x + std::countr_zero(both) + right;
                blocked_.add_word(column - skipped, row, a_.word_from(of_a - skipped, y + down));
                return true;
            }
        }
    }
    return false;
}

}  // namespace collide
