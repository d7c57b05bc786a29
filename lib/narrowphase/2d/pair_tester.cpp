#include "narrowphase/2d/pair_tester.hpp"

#include <algorithm>

#include "geometry/orientation.hpp"
#include "narrowphase/2d/quick_test.hpp"
#include "narrowphase/nearest_pieces.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

// Empty unless the body is one polygon that quick_test can take.
BoundedRing outline_of(const Body& body) {
    if (body.kind == Body::Kind::composite) return {body.composite->simple_outline(), body.composite->bounds()};
    if (body.kind != Body::Kind::rect && body.kind != Body::Kind::polygon) return {};
    return {body.piece().vertices, piece_bounds(body.piece())};
}

// Nothing unless the body is convex. A long piece is kept in a composite.
std::optional<Piece> lone_piece(const Body& body) {
    if (body.kind != Body::Kind::composite) return body.piece();
    if (!body.composite->simple_outline().empty()) return std::nullopt;
    const Pieces& pieces = body.composite->pieces();
    return pieces.size() == 1 ? std::optional(pieces[0]) : std::nullopt;
}

}  // namespace

bool PairTester::test(const Body& a, const Body& b, const PairSettings& settings, Contact<2>& contact) {
    const PairLimits limits(settings, static_cast<double>(a.noise) + b.noise);
    if (a.kind != Body::Kind::composite && b.kind != Body::Kind::composite) {
        if (!test_convex(a, b, limits, contact)) return false;
    } else if (const std::optional<Piece> of_a = lone_piece(a), of_b = lone_piece(b); of_a && of_b) {
        if (!pieces_contact({*of_a, *of_b, b.origin - a.origin}, limits, scratch_, contact)) return false;
    } else {
        const Vec2 offset = b.origin - a.origin;
        const QuickTest quick = quick_test(outline_of(a), outline_of(b), offset, limits);
        if (quick.verdict == QuickTest::Verdict::apart) return false;
        const CompositeView view_a(a);
        const CompositeView view_b(b);
        const CompositePair pair{*view_a, *view_b, offset};
        if (quick.verdict == QuickTest::Verdict::overlapping) {
            contact.kind = ContactKind::overlap;
            const auto& [p, q, r, s] = quick.ends;
            if (settings.measure) measure_overlap(pair, crossing_point(p, q, r, s), limits, contact);
        } else if (!test_composites(pair, limits, settings.measure, contact)) {
            return false;
        }
    }
    for (Vec2& point : contact.points) point += a.origin;
    return true;
}

bool PairTester::test_convex(const Body& a, const Body& b, const PairLimits& limits, Contact<2>& contact) {
    using Kind = Body::Kind;
    const PiecePair pair{a.piece(), b.piece(), b.origin - a.origin};
    const auto [simpler, other] = std::minmax(a.kind, b.kind);
    if (other == Kind::convex) return pieces_contact(pair, limits, scratch_, contact);
    if (other == Kind::circle) return circles_contact(pair, limits, contact);
    if (simpler == Kind::circle) return polygon_circle_contact(pair, limits, scratch_, contact);
    if (other == Kind::rect) return rects_contact(pair, limits, scratch_, contact);
    return polygons_contact(pair, limits, scratch_, contact);
}

bool PairTester::test_composites(const CompositePair& pair, const PairLimits& limits, bool measure,
                                 Contact<2>& contact) {
    if (overlap_test_.overlaps(pair, limits)) {
        contact.kind = ContactKind::overlap;
        if (measure) measure_overlap(pair, overlap_test_.common_point(pair, limits), limits, contact);
        return true;
    }
    if (!overlap_test_.touching().empty()) {
        contact.kind = ContactKind::touch;
        if (measure) measure_touch(pair, limits, contact);
        return true;
    }
    const auto test_pieces = [&](const PiecePair& pieces, const PairLimits& nearer, Contact<2>& found) {
        return pieces_contact(pieces, nearer, scratch_, found);
    };
    return nearest_pieces(pair, limits, test_pieces, contact);
}

void PairTester::measure_overlap(const CompositePair& pair, Vec2 common_point, const PairLimits& limits,
                                 Contact<2>& contact) {
    contact.point_count = 1;
    contact.points[0] = common_point;
    const Separation separation = search_.shortest(pair, limits, limits::kDepthSteps);
    contact.exact = separation.exact;
    contact.amount = length(separation.translation);
    // A short translation's direction is mostly rounding error; the boundary's normal has none.
    const bool along_normal = distance(separation.translation, separation.normal * contact.amount) <= 2 * limits.noise;
    contact.normal = along_normal ? separation.normal : separation.translation / contact.amount;
}

void PairTester::measure_touch(const CompositePair& pair, const PairLimits& limits, Contact<2>& contact) {
    const TouchingPieces closest = *std::min_element(
        overlap_test_.touching().begin(), overlap_test_.touching().end(),
        [](const TouchingPieces& p, const TouchingPieces& q) { return std::abs(p.gap) < std::abs(q.gap); });
    PairLimits generous = limits;
    generous.reach = kInfinity;
    pieces_contact(pair.pieces(closest.a, closest.b), generous, scratch_, contact);
    contact.kind = ContactKind::touch;
    contact.amount = 0;
    contact.normal = search_.resting_normal(pair, limits).value_or(contact.normal);
}

}  // namespace collide
