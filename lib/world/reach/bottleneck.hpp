// The tightest place on the roomiest way between two points.
//
// Let the body grow from nothing. Each pair of pieces bars its way from some scale on, and is then a link between them.
// The points are parted at the first scale at which links make a loop round just one of them, which is a loop that
// crosses the line between them an odd number of times. The link that closes it is the bottleneck.
#pragma once

#include <optional>
#include <vector>

#include "world/reach/blockers.hpp"
#include "world/reach/convex_body.hpp"

namespace collide {

struct Bottleneck {
    Opening opening;
    double scale = 0;  // of the largest such body that passes; 0 if the blockers there touch
};

class Bottlenecks {
public:
    // Gaps up to `slack` narrower than the body let it pass. Throws Error past limits::kReachPairs.
    Bottlenecks(const Blockers& blockers, const ConvexBody& body, double slack);

    // Nothing if no loop parts them. Exact if the body can stand at both.
    std::optional<Bottleneck> between(Vec2 from, Vec2 to) const;

private:
    struct Link {
        double scale;
        std::uint32_t a;  // pieces
        std::uint32_t b;
        Vec2 meeting;  // where the body's centre touches both at that scale
        Vec2 normal;
    };

    class Linker;

    const Blockers& blockers_;
    double slack_;
    Ring centres_;             // by piece
    std::vector<Link> links_;  // in ascending scale
};

}  // namespace collide
