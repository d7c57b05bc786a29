#include "narrowphase/2d/curve_crossing.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "geometry/orientation.hpp"
#include "geometry/tolerance.hpp"
#include "polygon/noding.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

bool is_curve(const Piece& piece, double slack) {
    return piece.size() == 2 && piece.radius <= slack;
}

double distance_to(const Piece& segment, Vec2 point) {
    return distance(closest_on_segment(segment.vertices[0], segment.vertices[1], point), point);
}

// The segments of a body, standing at `offset`, that pass within some radius of a point.
struct Strands {
    Ring joints;           // their ends within the radius
    Ring arms;             // from the point to their other ends
    double stray = 0;      // how far from the point the curve passes
    bool crowded = false;  // there are too many to take as one point, and not all are listed

    Strands(const Composite& body, Vec2 offset, Vec2 point, double radius, double slack) {
        crowded = body.tree().find(grown(Bounds2{point - offset, point - offset}, radius), [&](std::uint32_t i) {
            const Piece piece = body.pieces()[i];
            if (!is_curve(piece, slack) || distance_to(piece, point - offset) > radius) return false;
            stray = std::max(stray, distance_to(piece, point - offset));
            for (const Vec2 vertex : piece.vertices) {
                const Vec2 arm = vertex + offset - point;
                if (length(arm) > radius) {
                    arms.push_back(arm);
                } else {
                    joints.push_back(vertex + offset);
                    stray = std::max(stray, length(arm));
                }
            }
            return joints.size() + arms.size() > limits::kCurveEndsAtJoint;
        });
    }

    bool is_one_path(double shortest_arm, double seam_width) const {
        const auto is_joined = [&](Vec2 end) {
            return std::count_if(joints.begin(), joints.end(),
                                 [&](Vec2 other) { return distance(end, other) <= seam_width; }) == 2;
        };
        return arms.size() == 2 && std::min(length(arms[0]), length(arms[1])) > shortest_arm &&
               std::all_of(joints.begin(), joints.end(), is_joined);
    }
};

Vec2 shorter_of(Vec2 p, Vec2 q) {
    return length_squared(p) < length_squared(q) ? p : q;
}

// A point that both curves pass.
struct Meeting {
    std::array<Vec2, 2> of_a;
    std::array<Vec2, 2> of_b;
    double clear;  // a tip that is farther than this from an arm is surely to one side of it

    bool together(std::size_t a, std::size_t b) const { return run_together(of_a[a], of_b[b], clear); }
    bool alternates() const { return paths_cross({}, of_a[0], of_a[1], of_b[0], of_b[1]); }

    Meeting reversed() const { return {{of_a[1], of_a[0]}, {of_b[1], of_b[0]}, clear}; }

    void put_first(Vec2 way) {
        for (std::array<Vec2, 2>* arms : {&of_a, &of_b}) {
            if (dot(normalized((*arms)[1]), way) > dot(normalized((*arms)[0]), way)) std::swap((*arms)[0], (*arms)[1]);
        }
    }

    // With the first arms together: whether, turning left from them, a's other arm comes before b's.
    bool a_comes_first() const {
        const auto turned = [&](Vec2 arm) { return Vec2{dot(of_a[0], arm), cross(of_a[0], arm)}; };
        return angle_less({}, turned(of_a[1]), turned(of_b[1]));
    }

    // How far either may move before the tip of one second arm could pass the other.
    double clearance() const {
        const double sine = std::abs(cross(normalized(of_a[1]), normalized(of_b[1])));
        return length(shorter_of(of_a[1], of_b[1])) * (dot(of_a[1], of_b[1]) > 0 ? sine : 1);
    }
};

struct RunEnd {
    Vec2 point;
    Meeting meeting;  // its first arms lead back into the run
    bool straight;    // all the way there
};

class CrossingFinder {
public:
    CrossingFinder(const CompositePair& pair, double slack) : pair_(pair), slack_(slack) {}

    std::optional<HiddenOverlap> crossing_at(Vec2 joint) {
        std::optional<Meeting> meeting = passed_.insert(joint).second ? meeting_at(joint) : std::nullopt;
        if (!meeting) return std::nullopt;
        for (std::size_t a = 0; a < 2; ++a) {
            if (!meeting->together(a, 0) && !meeting->together(a, 1)) continue;
            meeting->put_first(meeting->of_a[a]);
            return crossing_along_run(joint, *meeting);
        }
        return meeting->alternates() ? std::optional(speck_at(joint)) : std::nullopt;
    }

private:
    HiddenOverlap speck_at(Vec2 point) const { return {point, {{0, 0}}, 2 * slack_}; }

    // An arm should be long beside the rest for its direction to count, so the radius grows to take in near joints.
    // Under a coarse tolerance no arm is, and shorter ones must do.
    std::optional<Meeting> meeting_at(Vec2 point) {
        double radius = 2 * slack_;
        bool crowded = false;
        for (int attempt = 0; attempt < 4 && !crowded; ++attempt, radius *= tolerance::kArmRatio) {
            if (auto meeting = meeting_within(point, radius, radius * tolerance::kArmRatio, crowded)) return meeting;
        }
        return meeting_within(point, slack_, 2 * slack_, crowded);
    }

    std::optional<Meeting> meeting_within(Vec2 point, double radius, double shortest_arm, bool& crowded) {
        const Strands a(pair_.a, {}, point, radius, slack_);
        const Strands b(pair_.b, pair_.offset, point, radius, slack_);
        crowded = a.crowded || b.crowded;
        const double seam_width = pair_.a.seam_width() + pair_.b.seam_width();
        if (crowded || !a.is_one_path(shortest_arm, seam_width) || !b.is_one_path(shortest_arm, seam_width))
            return std::nullopt;
        for (const Strands* strands : {&a, &b}) passed_.insert(strands->joints.begin(), strands->joints.end());
        return Meeting{{a.arms[0], a.arms[1]}, {b.arms[0], b.arms[1]}, slack_ + a.stray + b.stray};
    }

    // Follows the second arms for as long as they run together.
    std::optional<RunEnd> end_of_run(Vec2 point, Meeting meeting) {
        const Vec2 ahead = shorter_of(meeting.of_a[1], meeting.of_b[1]);
        bool straight = true;
        for (std::size_t left = pair_.a.pieces().size() + pair_.b.pieces().size(); meeting.together(1, 1); --left) {
            const Vec2 step = shorter_of(meeting.of_a[1], meeting.of_b[1]);
            straight = straight && run_together(step, ahead, meeting.clear);
            point += step;
            const std::optional<Meeting> next = meeting_at(point);
            if (!next || left == 0) return std::nullopt;
            meeting = *next;
            meeting.put_first(-step);
        }
        if (meeting.together(0, 1) || meeting.together(1, 0)) return std::nullopt;
        return RunEnd{point, meeting, straight};
    }

    std::optional<HiddenOverlap> crossing_along_run(Vec2 joint, const Meeting& meeting) {
        const std::optional<RunEnd> one = end_of_run(joint, meeting);
        const std::optional<RunEnd> other = end_of_run(joint, meeting.reversed());
        // The two ends face opposite ways, so the same order is the other side.
        if (!one || !other || one->meeting.a_comes_first() != other->meeting.a_comes_first()) return std::nullopt;

        // Only a straight run can slide and still hide.
        const Vec2 run = other->point - one->point;
        const double reach = std::min({length(run), one->meeting.clearance(), other->meeting.clearance()});
        const bool bends_here = one->point != joint && !run_together(joint - one->point, run, meeting.clear);
        if (!one->straight || !other->straight || bends_here || reach <= 2 * slack_) return speck_at(joint);
        const Vec2 along = normalized(run) * reach;
        const Vec2 aside = left_of(normalized(run)) * (2 * slack_);
        return HiddenOverlap{joint, {-along - aside, along - aside, along + aside, aside - along}};
    }

    const CompositePair& pair_;
    double slack_;
    std::set<Vec2> passed_;  // so that a run is followed once, not from each of its joints
};

}  // namespace

std::optional<HiddenOverlap> find_curve_crossing(const CompositePair& pair, std::span<const TouchingPieces> touching,
                                                 double slack) {
    Ring joints;
    for (const TouchingPieces& pieces : touching) {
        const auto [a, b, offset] = pair.pieces(pieces.a, pieces.b);
        if (!is_curve(a, slack) || !is_curve(b, slack)) continue;
        for (std::size_t end = 0; end < 2; ++end) {
            if (distance_to(b, a.vertices[end] - offset) <= 2 * slack) joints.push_back(a.vertices[end]);
            if (distance_to(a, b.vertices[end] + offset) <= 2 * slack) joints.push_back(b.vertices[end] + offset);
        }
    }
    CrossingFinder finder(pair, slack);
    for (const Vec2 joint : joints) {
        if (std::optional<HiddenOverlap> found = finder.crossing_at(joint)) return found;
    }
    return std::nullopt;
}

}  // namespace collide
