// CGAL's optimal convex partition of each polygon in a scene: partition_peer SCENE.
// Prints {"pieces":N,"ms":T}; the time leaves out reading.
#include <chrono>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Partition_traits_2.h>
#include <CGAL/partition_2.h>
#include <nlohmann/json.hpp>

int main(int argc, char** argv) try {
    using ShapeAttributes = CGAL::Partition_traits_2<CGAL::Exact_predicates_inexact_constructions_kernel>;
    using Polygon = ShapeAttributes::Polygon_2;

    std::ifstream file(argc == 2 ? argv[1] : "");
    if (!file) {
        std::fputs("usage: partition_peer SCENE\n", stderr);
        return 2;
    }
    const nlohmann::json scene = nlohmann::json::parse(file);
    std::vector<Polygon> polygons;
    for (const nlohmann::json& shape : scene.at("shapes")) {
        Polygon& polygon = polygons.emplace_back();
        for (const nlohmann::json& point : shape.at("points")) {
            polygon.push_back({point.at(0).get<double>(), point.at(1).get<double>()});
        }
        if (polygon.is_clockwise_oriented()) polygon.reverse_orientation();
    }

    const auto start = std::chrono::steady_clock::now();
    std::size_t count = 0;
    for (const Polygon& polygon : polygons) {
        std::vector<Polygon> pieces;
        CGAL::optimal_convex_partition_2(polygon.vertices_begin(), polygon.vertices_end(), std::back_inserter(pieces));
        count += pieces.size();
    }
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    std::printf("{\"pieces\":%zu,\"ms\":%.3f}\n", count, elapsed.count());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
