#include "decompose/2d/fewest_pieces.hpp"

#include <algorithm>
#include <bit>

#include "geometry/orientation.hpp"

namespace collide {
namespace {

constexpr std::uint32_t kSliverCost = 4;
constexpr std::uint32_t kUnsolvedCost = 1U << 20;

// Visits the vertices in begin..end that both `a` and `b` see, in ascending order.
template <class Visit>
void for_each_seen(const SightLines& lines, std::size_t a, std::size_t b, std::size_t begin, std::size_t end,
                   const Visit& visit) {
    for (std::size_t word = begin / 64; word * 64 < end; ++word) {
        std::uint64_t bits = lines.word(a, word) & lines.word(b, word);
        if (word == begin / 64) bits &= ~std::uint64_t{0} << begin % 64;
        for (; bits != 0; bits &= bits - 1) {
            const std::size_t vertex = word * 64 + static_cast<std::size_t>(std::countr_zero(bits));
            if (vertex >= end) return;
            visit(static_cast<std::uint16_t>(vertex));
        }
    }
}

}  // namespace

std::uint32_t triangle_cost(Vec2 a, Vec2 b, Vec2 c, const PieceRules& rules) {
    if (rules.sliver_height == 0) return 1;
    const double longest = std::sqrt(std::max({length_squared(b - a), length_squared(c - b), length_squared(a - c)}));
    return cross(b - a, c - a) < rules.sliver_height * longest ? kSliverCost : 1;
}

bool FewestPieces::solve(RingView ring, const SightLines& lines, const PieceRules& rules, std::size_t most_steps) {
    ring_ = ring;
    rules_ = rules;
    steps_ = 0;
    span_at_.resize(std::max(span_at_.size(), ring.size() * ring.size()));
    constexpr std::size_t kUsualSpansPerVertex = 8;
    spans_.reserve(kUsualSpansPerVertex * ring.size());
    plans_.reserve(2 * kUsualSpansPerVertex * ring.size());
    spans_.assign(1, Span{});
    plans_.clear();
    for (auto i = static_cast<std::uint16_t>(ring.size() - 1); i-- > 0;) {
        span_at_[i * ring.size() + i + 1] = 0;
        for_each_seen(lines, i, i, i + 2U, ring.size(), [&](std::uint16_t k) { solve_span(i, k, lines); });
        if (steps_ > most_steps) return false;
    }
    return cost() < kUnsolvedCost;
}

void FewestPieces::solve_span(std::uint16_t i, std::uint16_t k, const SightLines& lines) {
    narrowest_.clear();
    best_weight_ = {kUnsolvedCost, 0};
    for_each_seen(lines, i, k, i + 1U, k, [&](std::uint16_t j) { try_apex(i, j, k); });

    const auto first = static_cast<std::uint32_t>(plans_.size());
    plans_.push_back(best_);
    plans_.insert(plans_.end(), narrowest_.begin(), narrowest_.end());
    best_weight_.cut_length += static_cast<float>(distance(ring_[i], ring_[k]));
    span_at_[i * ring_.size() + k] = static_cast<std::uint32_t>(spans_.size());
    spans_.push_back({best_weight_, first, static_cast<std::uint32_t>(plans_.size()),
                      narrowest_.empty() ? kUnsolvedCost : narrowest_[0].others.pieces});
}

void FewestPieces::list_sides(std::uint16_t end, std::uint16_t apex, std::uint16_t other_end,
                              std::vector<Side>& sides) const {
    const bool is_left = end < apex;
    const Span& span = is_left ? span_of(end, apex) : span_of(apex, end);
    sides.clear();
    for (std::uint32_t at = span.first_plan + 1; at < span.end_plan; ++at) {
        const Plan& plan = plans_[at];
        const std::uint16_t beside_base = is_left ? plan.after_first : plan.before_last;
        const int turn = orientation(ring_[other_end], ring_[end], ring_[beside_base]) * (is_left ? 1 : -1);
        if (turn < 0) continue;
        sides.push_back({plan.others, at, beside_base, is_left ? plan.before_last : plan.after_first,
                         plan.inner_corners, turn > 0});
    }
    sides.push_back({span.closed, kUnmerged, apex, end, 0, true});
}

void FewestPieces::try_apex(std::uint16_t i, std::uint16_t j, std::uint16_t k) {
    ++steps_;
    if (span_of(i, j).least_others + span_of(j, k).least_others >= best_weight_.pieces) return;
    list_sides(i, j, k, lefts_);
    list_sides(k, j, i, rights_);
    steps_ += lefts_.size() * rights_.size();
    for (const Side& left : lefts_) {
        for (const Side& right : rights_) {
            const Weight others{left.weight.pieces + right.weight.pieces,
                                left.weight.cut_length + right.weight.cut_length};
            if (others.pieces >= best_weight_.pieces) continue;
            const int turn = orientation(ring_[left.beside_apex], ring_[j], ring_[right.beside_apex]);
            if (turn < 0) continue;
            const auto inner = static_cast<std::uint16_t>(left.inner_corners + right.inner_corners + turn);
            const unsigned corners = inner + (left.turns_at_base ? 1U : 0U) + (right.turns_at_base ? 1U : 0U);
            if (rules_.max_vertices != 0 && corners > rules_.max_vertices) continue;

            const Plan plan{others, left.beside_base, right.beside_base, j, inner, left.plan, right.plan};
            const bool alone = left.plan == kUnmerged && right.plan == kUnmerged;
            const Weight closed{others.pieces + (alone ? triangle_cost(ring_[i], ring_[j], ring_[k], rules_) : 1),
                                others.cut_length};
            if (closed < best_weight_) {
                best_weight_ = closed;
                best_ = plan;
            }
            keep_if_narrowest(plan);
        }
    }
}

void FewestPieces::keep_if_narrowest(const Plan& plan) {
    // Seen from one vertex, the others come in the same order by angle as along the ring.
    const auto as_good = [&](const Plan& a, const Plan& b) {
        if (a.others.pieces != b.others.pieces) return a.others.pieces < b.others.pieces;
        if (rules_.max_vertices != 0 && a.inner_corners > b.inner_corners) return false;
        if (a.after_first == b.after_first && a.before_last == b.before_last) return a.others <= b.others;
        return a.after_first >= b.after_first && a.before_last <= b.before_last;
    };
    for (const Plan& known : narrowest_) {
        if (as_good(known, plan)) return;
    }
    std::erase_if(narrowest_, [&](const Plan& known) { return as_good(plan, known); });
    narrowest_.push_back(plan);
}

const std::vector<std::uint32_t>& FewestPieces::list_pieces() {
    listed_.clear();
    const auto list_piece = [&](std::uint32_t i, std::uint32_t k) {
        listed_.push_back(i);
        list_inner_vertices(span_of(i, k).first_plan);
        listed_.insert(listed_.end(), {k, kEnd});
    };
    list_piece(0, static_cast<std::uint32_t>(ring_.size() - 1));
    for (std::size_t at = 0; at + 1 < listed_.size(); ++at) {
        const std::uint32_t from = listed_[at];
        const std::uint32_t to = listed_[at + 1];
        if (from != kEnd && to != kEnd && to != from + 1) list_piece(from, to);
    }
    return listed_;
}

void FewestPieces::list_inner_vertices(std::uint32_t plan) {
    if (plan == kUnmerged) return;
    const Plan& chosen = plans_[plan];
    list_inner_vertices(chosen.left);
    listed_.push_back(chosen.apex);
    list_inner_vertices(chosen.right);
}

}  // namespace collide
