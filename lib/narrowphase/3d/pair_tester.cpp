#include "narrowphase/3d/pair_tester.hpp"

#include <algorithm>

#include "geometry/tolerance.hpp"
#include "narrowphase/nearest_pieces.hpp"
#include "scene/limits.hpp"

namespace collide::in_3d {

bool PairTester::test(const Body& a, const Body& b, const PairSettings& settings, Contact<3>& contact) {
    const PairLimits limits(settings, a.noise + b.noise);
    const Vec3 offset = b.origin - a.origin;
    const bool found =
        a.composite == nullptr && b.composite == nullptr
            ? convex_.contact({a.piece, b.piece, offset}, limits, settings.measure, contact)
            : test_composites({*CompositeView(a), *CompositeView(b), offset}, limits, settings.measure, contact);
    for (Vec3& point : contact.points) point += a.origin;
    return found;
}

bool PairTester::test_composites(const CompositePair& pair, const PairLimits& limits, bool measure,
                                 Contact<3>& contact) {
    if (overlap_test_.overlaps(pair, limits, measure ? limits::kComparedPiecePairs3 : 1)) {
        contact.kind = ContactKind::overlap;
        if (!measure) return true;
        const Separation separation = search_.shortest(pair, overlap_test_.overlap(), limits, limits::kDepthSteps3);
        contact.exact = separation.exact;
        contact.amount = length(separation.translation);
        contact.normal = normalized(separation.translation);
        contact.point_count = 1;
        contact.points[0] = overlap_test_.overlap().point;
        return true;
    }
    if (!overlap_test_.touching().empty()) {
        contact.kind = ContactKind::touch;
        if (measure) measure_touch(pair, limits, contact);
        return true;
    }
    const auto test_pieces = [&](const PiecePair& pieces, const PairLimits& nearer, Contact<3>& found) {
        return convex_.contact(pieces, nearer, true, found);
    };
    return nearest_pieces(pair, limits, test_pieces, contact);
}

void PairTester::measure_touch(const CompositePair& pair, const PairLimits& limits, Contact<3>& contact) {
    const PieceGap& closest = *std::min_element(
        overlap_test_.touching().begin(), overlap_test_.touching().end(),
        [](const PieceGap& p, const PieceGap& q) { return std::abs(p.gap.distance) < std::abs(q.gap.distance); });
    const Vec3 point = common_point(pair.pieces(closest.a, closest.b), closest.gap, limits.noise);
    std::vector<PiecePair> touching;
    for (const PieceGap& pieces : overlap_test_.touching()) touching.push_back(pair.pieces(pieces.a, pieces.b));
    // A triangle has two sides, and only its shell knows which is out.
    const auto leads_out = [&](Vec3 normal) {
        const Vec3 step = normal * (2 * limits.slack + tolerance::kSeamWidth3 * limits.noise);
        return pair.a.encloses(point + step) || pair.b.encloses(point - pair.offset - step) ? 0 : 1;
    };
    contact.amount = 0;
    contact.normal = resting_normal(touching, limits, leads_out).value_or(closest.gap.normal);
    contact.point_count = 1;
    contact.points[0] = point;
}

}  // namespace collide::in_3d
