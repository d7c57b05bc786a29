#include "decompose/2d/rectangles.hpp"

#include <algorithm>
#include <map>

#include "decompose/2d/matching.hpp"
#include "geometry/bounds_tree.hpp"
#include "geometry/orientation.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

// The chords that run along `axis`.
std::vector<Bounds2> find_chords(const Rings& area, int axis) {
    struct ReflexCorner {
        Vec2 at;
        bool looks_forward;
    };
    const int across = 1 - axis;
    std::vector<ReflexCorner> corners;
    std::vector<Bounds2> barriers;
    for (const Ring& ring : area) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 before = ring[previous_index(i, ring.size())];
            const Vec2 after = ring[next_index(i, ring.size())];
            if (after[axis] == ring[i][axis]) barriers.push_back(bounds_between(ring[i], after));
            if (orientation(before, ring[i], after) >= 0) continue;
            corners.push_back({ring[i], std::min(before[axis], after[axis]) < ring[i][axis]});
        }
    }
    std::sort(corners.begin(), corners.end(), [&](const ReflexCorner& a, const ReflexCorner& b) {
        return std::pair(a.at[across], a.at[axis]) < std::pair(b.at[across], b.at[axis]);
    });
    std::vector<Bounds2> chords;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const ReflexCorner& a = corners[i - 1];
        const ReflexCorner& b = corners[i];
        if (a.at[across] == b.at[across] && a.looks_forward && !b.looks_forward) chords.push_back({a.at, b.at});
    }
    if (chords.empty()) return chords;
    const BoundsTree<2> tree(barriers.size(), [&](std::size_t i) { return barriers[i]; });
    std::erase_if(chords, [&](const Bounds2& chord) {
        return tree.find(chord, [&](std::uint32_t i) {
            return barriers[i].min[axis] > chord.min[axis] && barriers[i].min[axis] < chord.max[axis];
        });
    });
    return chords;
}

std::vector<Bounds2> best_vertical_chords(const Rings& area) {
    const std::vector<Bounds2> vertical = find_chords(area, 1);
    if (vertical.empty()) return {};
    const std::vector<Bounds2> horizontal = find_chords(area, 0);
    const BoundsTree<2> tree(horizontal.size(), [&](std::size_t i) { return horizontal[i]; });
    BipartiteGraph meetings{horizontal.size()};
    for (const Bounds2& chord : vertical) {
        tree.for_each(chord, [&](std::uint32_t other) { meetings.edge_ends.push_back(other); });
        if (meetings.edge_ends.size() > limits::kChordCrossings) return {};
        meetings.first_edge.push_back(static_cast<std::uint32_t>(meetings.edge_ends.size()));
    }
    const std::vector<bool> chosen = independent_left_vertices(meetings);
    std::vector<Bounds2> chords;
    for (std::size_t i = 0; i < vertical.size(); ++i) {
        if (chosen[i]) chords.push_back(vertical[i]);
    }
    return chords;
}

// Its x, and whether the area starts there rather than ends. A chord is one wall of each kind.
using Wall = std::pair<double, bool>;

struct WallEvent {
    double y;
    Wall wall;
    bool appears;
};

// In sweep order. Where one wall runs on into another of its kind there is no event.
std::vector<WallEvent> wall_events(const Rings& area, const std::vector<Bounds2>& chords) {
    std::vector<WallEvent> events;
    const auto add_wall = [&](Vec2 from, Vec2 to) {
        const Wall wall{from.x, to.y < from.y};
        events.insert(events.end(), {{std::min(from.y, to.y), wall, true}, {std::max(from.y, to.y), wall, false}});
    };
    for (const Ring& ring : area) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 next = ring[next_index(i, ring.size())];
            if (ring[i].y != next.y) add_wall(ring[i], next);
        }
    }
    for (const Bounds2& chord : chords) {
        add_wall(chord.min, chord.max);
        add_wall(chord.max, chord.min);
    }
    std::sort(events.begin(), events.end(),
              [](const WallEvent& a, const WallEvent& b) { return a.y != b.y ? a.y < b.y : a.wall < b.wall; });
    std::size_t kept = 0;
    for (const WallEvent& event : events) {
        const bool runs_on = kept > 0 && events[kept - 1].y == event.y && events[kept - 1].wall == event.wall;
        if (runs_on) {
            --kept;
        } else {
            events[kept++] = event;
        }
    }
    events.resize(kept);
    return events;
}

std::vector<Bounds2> rectangles_between(const std::vector<WallEvent>& events) {
    constexpr std::size_t kNoRectangle = ~std::size_t{0};
    std::vector<Bounds2> rectangles;
    std::map<Wall, std::size_t> walls;  // each with the rectangle that is growing beside it
    const auto finish = [&](std::size_t rectangle, double y) {
        if (rectangle != kNoRectangle) rectangles[rectangle].max.y = y;
    };
    const auto refresh = [&](auto wall, double y) {
        if (wall == walls.end() || !wall->first.second || std::next(wall) == walls.end()) return;
        const double right = std::next(wall)->first.first;
        if (wall->second != kNoRectangle && rectangles[wall->second].max.x == right) return;
        finish(wall->second, y);
        wall->second = rectangles.size();
        rectangles.push_back({{wall->first.first, y}, {right, y}});
    };
    for (auto row = events.begin(); row != events.end();) {
        const double y = row->y;
        const auto row_end = std::find_if(row, events.end(), [y](const WallEvent& event) { return event.y != y; });
        for (auto event = row; event != row_end; ++event) {
            const auto wall = walls.try_emplace(event->wall, kNoRectangle).first;
            if (event->appears) continue;
            finish(wall->second, y);
            walls.erase(wall);
        }
        for (; row != row_end; ++row) {
            const auto wall = walls.lower_bound(row->wall);
            if (wall != walls.begin()) refresh(std::prev(wall), y);
            refresh(wall, y);
        }
    }
    return rectangles;
}

}  // namespace

bool is_rectilinear(const Rings& area) {
    for (const Ring& ring : area) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 next = ring[next_index(i, ring.size())];
            if (ring[i].x != next.x && ring[i].y != next.y) return false;
        }
    }
    return true;
}

std::vector<Bounds2> fewest_rectangles(const Rings& area) {
    return rectangles_between(wall_events(area, best_vertical_chords(area)));
}

std::vector<Bounds2> row_rectangles(const Rings& area) {
    return rectangles_between(wall_events(area, {}));
}

}  // namespace collide
