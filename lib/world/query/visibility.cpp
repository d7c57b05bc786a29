#include "world/query/visibility.hpp"

#include <algorithm>

#include "polygon/overlay.hpp"
#include "world/query/nearest_edges.hpp"

namespace collide {
namespace {

// Calls `visit(piece, offset)` for the body's pieces that `wanted` accepts, nearest first, until it returns true.
// Bounds and offsets are relative to `eye`.
template <class Wanted, class Visit>
bool find_piece_from(Vec2 eye, const Body& body, const Wanted& wanted, const Visit& visit) {
    const Vec2 offset = body.origin - eye;
    if (body.kind != Body::Kind::composite) return visit(body.piece(), offset);
    bool done = false;
    const auto cost = [&](const Bounds2& local) {
        const Bounds2 bounds = grown(moved(local, offset), body.noise);
        return !done && wanted(bounds) ? distance_squared(bounds, Bounds2{{}, {}}) : kInfinity;
    };
    body.composite->tree().best(cost, std::numeric_limits<double>::max(),
                                [&](std::uint32_t i) { done = visit(body.composite->pieces()[i], offset); });
    return done;
}

class Viewer {
public:
    Viewer(const QueryIndex<2>& index, const Scope& scope, const Sight& sight)
        : index_(index),
          scope_(scope),
          sight_(sight),
          radius_(sight.radius.value_or(kInfinity)),
          circle_(circle_outline({}, 1)) {
        if (sight.view) {
            Cut cut = cut_part(*sight.view);
            view_.emplace(std::move(cut.pieces), std::move(cut.outline));
        }
        limit_ = sight_limit();
    }

    Seen look() {
        Seen seen;
        if (limit_.empty()) return seen;
        // Which hidden blockers get visited depends on the index, so the nearest edges are found again in a fixed
        // order.
        NearestEdges rough(limit_);
        std::vector<std::uint32_t> blockers;
        search({scope_.space, sight_.blockers}, rough, [&](std::uint32_t shape) {
            blockers.push_back(shape);
            add_blocker(shape, rough, rough);
        });
        std::sort(blockers.begin(), blockers.end());
        NearestEdges nearest_edges(limit_);
        for (const std::uint32_t shape : blockers) {
            if (may_show(rough, moved(index_.world().bodies.bounds()[shape], -sight_.from)))
                add_blocker(shape, rough, nearest_edges);
        }

        seen.area = area_in_sight(nearest_edges);
        search(scope_, nearest_edges, [&](std::uint32_t shape) {
            const auto wanted = [&](const Bounds2& bounds) { return may_show(nearest_edges, bounds); };
            const auto shows = [&](const Piece& piece, Vec2 offset) { return is_seen(piece, offset, nearest_edges); };
            if (find_piece_from(sight_.from, index_.world().bodies[shape], wanted, shows)) seen.shapes.push_back(shape);
        });
        std::sort(seen.shapes.begin(), seen.shapes.end());
        return seen;
    }

private:
    Bounds2 sight_limit() const {
        const Bounds2 eye{{}, {}};
        if (sight_.radius) return radius_ > 0 ? grown(eye, 2 * radius_) : Bounds2{};
        Bounds2 limit = moved(view_ ? view_->bounds() : index_.bounds(scope_), -sight_.from);
        if (limit.empty()) return limit;
        limit.add(eye);
        const bool eye_on_edge = largest(highest(limit.min, -limit.max)) > -slack();
        return view_ || eye_on_edge ? grown(limit, 1) : limit;
    }

    double slack() const { return index_.world().settings.tolerance + tolerance::rounding(magnitude(sight_.from)); }

    bool may_show(const NearestEdges& nearest_edges, const Bounds2& bounds) const {
        const Bounds2 loose = grown(bounds, slack());
        return distance_squared(loose, Bounds2{{}, {}}) <= radius_ * radius_ && nearest_edges.may_show(loose);
    }

    void search(const Scope& scope, const NearestEdges& nearest_edges, BoxVisitor visit) const {
        index_.search(
            scope, sight_.from,
            [&](const Bounds2& bounds) { return may_show(nearest_edges, moved(bounds, -sight_.from)); }, visit);
    }

    // The piece as a convex ring relative to the eye.
    void trace(const Piece& piece, Vec2 offset) {
        ring_.clear();
        for (const Vec2 vertex : piece.vertices) ring_.push_back(vertex + offset);
        if (piece.radius == 0) return;
        Ring points = ring_.size() > 1 ? rounded_outline(ring_, piece.radius)
                                       : transformed(circle_, {{piece.radius, 0}, {0, piece.radius}, ring_[0]});
        for (const Vec2 centre : ring_) {
            const double share = piece.radius / length(centre);
            if (share >= 1) continue;
            const Vec2 aside = left_of(centre) * (share * std::sqrt(1 - share * share));
            const Vec2 level = centre * (1 - share * share);
            points.insert(points.end(), {level + aside, level - aside, centre * (1 - share)});
        }
        ring_ = convex_hull(points);
    }

    Gap gap_to(const Piece& piece, Vec2 point) {
        convex_.assign(piece);
        return convex_.gap_at(point, tolerance::rounding(magnitude(point)));
    }

    void add_blocker(std::uint32_t shape, const NearestEdges& known, NearestEdges& nearest_edges) {
        const auto wanted = [&](const Bounds2& bounds) { return may_show(known, bounds); };
        find_piece_from(sight_.from, index_.world().bodies[shape], wanted, [&](const Piece& piece, Vec2 offset) {
            add_piece(piece, offset, nearest_edges);
            return false;
        });
    }

    void add_piece(const Piece& piece, Vec2 offset, NearestEdges& nearest_edges) {
        const Gap gap = gap_to(piece, -offset);
        if (gap.distance > radius_ || (gap.distance <= slack() && !piece.has_area())) return;
        if (gap.distance <= slack() && piece.radius > 0) {
            // From a round surface, a half turn is hidden; from inside, both halves.
            for (const Vec2 inward : {-gap.normal, gap.distance < -slack() ? gap.normal : -gap.normal}) {
                nearest_edges.add_blind_spot(left_of(inward), inward);
                nearest_edges.add_blind_spot(inward, right_of(inward));
            }
            return;
        }
        trace(piece, offset);
        for (std::size_t i = 0; i < ring_.size(); ++i) {
            const Vec2 from = ring_[i];
            const Vec2 to = ring_[next_index(i, ring_.size())];
            if (gap.distance > slack()) {
                if (cross(from, to) < 0) nearest_edges.add_edge(from, to);
            } else if (length(closest_on_segment(from, to, Vec2{})) > slack()) {
                // Seen from on or in a convex piece, its other edges span just the directions that lead into it.
                nearest_edges.add_blind_spot(from, to);
            }
        }
    }

    Rings area_in_sight(const NearestEdges& nearest_edges) {
        const Ring outline = transformed(nearest_edges.outline(radius_), {.origin = sight_.from});
        if (outline.empty()) return {};
        if (!view_) return {outline};
        std::vector<Rings> parts;
        for (std::size_t i = 0; i < view_->pieces().size(); ++i) {
            const Piece piece = view_->pieces()[i];
            if (piece.has_area())
                parts.push_back({piece.radius > 0 ? rounded_outline(piece.vertices, piece.radius)
                                                  : Ring(piece.vertices.begin(), piece.vertices.end())});
        }
        Rings area = overlay_intersection({outline}, overlay_union(parts));
        for (Ring& ring : area) drop_redundant_points(ring);
        std::stable_sort(area.begin(), area.end(),
                         [](const Ring& a, const Ring& b) { return signed_area(a) > signed_area(b); });
        for (const Ring& ring : area) {
            if (signed_area(ring) > 0) landmarks_.push_back(point_inside(ring) - sight_.from);
        }
        return area;
    }

    // Just inside the middle of the longest edge.
    static Vec2 point_inside(const Ring& ring) {
        std::size_t longest = 0;
        const auto edge = [&](std::size_t i) { return ring[next_index(i, ring.size())] - ring[i]; };
        for (std::size_t i = 1; i < ring.size(); ++i) longest = length(edge(i)) > length(edge(longest)) ? i : longest;
        return ring[longest] + edge(longest) * 0.5 + left_of(edge(longest)) * tolerance::kShortestView;
    }

    // Whether some of the stretch is within the radius and the view.
    bool in_range(Vec2 from, Vec2 to) {
        Interval shares{0, 1};
        if (sight_.radius) {
            const Vec2 eye;
            convex_.assign({{&eye, 1}, radius_ + slack()});
            if (length(closest_on_segment(from, to, eye)) > radius_ + slack()) return false;
            if (from != to) shares = convex_.times_inside(from, to - from);
        }
        if (!view_) return true;
        const std::array<Vec2, 2> ends{lerp(from, to, std::clamp(shares.low, 0.0, 1.0)),
                                       lerp(from, to, std::clamp(shares.high, 0.0, 1.0))};
        Contact<2> contact;
        return tester_.test(body_of(*view_, {}),
                            body_of(Piece{{ends.data(), ends[0] == ends[1] ? 1U : 2U}}, sight_.from),
                            {index_.world().settings.tolerance, 0, false}, contact);
    }

    bool is_seen(const Piece& piece, Vec2 offset, const NearestEdges& nearest_edges) {
        if (gap_to(piece, -offset).distance <= slack() && in_range({}, {})) return true;
        const auto holds = [&](Vec2 point) { return gap_to(piece, point - offset).distance < 0; };
        if (std::any_of(landmarks_.begin(), landmarks_.end(), holds)) return true;
        trace(piece, offset);
        for (std::size_t i = 0; i < ring_.size(); ++i) {
            if (nearest_edges.find_seen(ring_[i], ring_[next_index(i, ring_.size())],
                                        [&](Vec2 from, Vec2 to) { return in_range(from, to); }))
                return true;
        }
        return false;
    }

    const QueryIndex<2>& index_;
    const Scope& scope_;
    const Sight& sight_;
    double radius_;
    Ring circle_;
    std::optional<Composite> view_;
    Bounds2 limit_;
    Ring landmarks_;  // a point in each part of the area that the view leaves, to find shapes that cover a whole part
    Ring ring_;
    MinkowskiDifference convex_;
    PairTester tester_;
};

}  // namespace

Seen find_visible(const QueryIndex<2>& index, const Scope& scope, const Sight& sight) {
    return Viewer(index, scope, sight).look();
}

}  // namespace collide
