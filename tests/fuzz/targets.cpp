// The libFuzzer targets; the environment's COLLIDE_FUZZ_TARGET chooses one. Refusing an input with an Error is right. A
// crash, a sanitizer's report, a failed self-check or any other exception is a fault.
#include <cstdio>
#include <cstdlib>
#include <string>

#include "bake/bake.hpp"
#include "decompose/2d/cut.hpp"
#include "jobs/answers.hpp"
#include "readers/read.hpp"
#include "suite/snapshot_file.hpp"
#include "suite/suite.hpp"
#include "support/output_file.hpp"
#include "world/contacts.hpp"
#include "writers/scene_json.hpp"

namespace collide {
namespace {

void require(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "broken promise: %s\n", promise);
    std::abort();
}

// Whatever is read must be written as a scene that reads back the same, and must survive a check.
void fuzz_reader(const std::string& format, std::string_view input) {
    ReadOptions options{.from = format, .solid = {"layer=*"}, .animations = {"*"}};
    if (format == "aseprite-native") options = {.from = "aseprite", .pixels = {"*", "visible"}};
    const Scene scene = parse_scene(input, "-", options);
    const std::string text = scene_json(scene);
    // Larger scenes only slow the search down.
    if (text.size() > 20'000) return;
    try {
        require(parse_scene(text).shapes.size() == scene.shapes.size(), "a written scene has the same shapes");
    } catch (const Error& error) {
        require(error.diagnostic().code == "limit-exceeded", error.what());
    }
    if (text.size() > 2000) return;
    with_dimension(scene,
                   [&](auto dimension) { find_contacts(World<dimension()>(scene), {.margin = 1, .swept = true}); });
}

void fuzz_suite(std::string_view input) {
    const std::string path = std::getenv("COLLIDE_FUZZ_SCRATCH");
    write_file(path, input);
    if (is_snapshot_file(path)) {
        snapshot_text(read_snapshot(path));
    } else {
        read_suite(path);
    }
}

void fuzz_query(std::string_view input) {
    static const World<2> world(read_scene("level.json"));
    static const QueryIndex<2> index(world, {IndexKind::bsp});
    const AnswerOptions options;
    std::string answer;
    const std::optional<Diagnostic> failure = Answerer<2>(index, options).answer(input, 1, answer);
    require(answer.find('\n') + 1 == answer.size(), "an answer is one line");
    require(answer.find("nan,") == std::string::npos || input.find("nan") != std::string_view::npos,
            "an answer has real numbers");
    if (failure) throw Error(*failure);
}

// The first byte turns the rings; then each two bytes are a point on a small grid, or the end of a ring.
void fuzz_decomposer(std::string_view input) {
    if (input.empty()) return;
    const Transform turn = to_transform({{}, 1.0 * input[0]});
    Rings rings(1);
    for (std::size_t i = 1; i + 1 < input.size(); i += 2) {
        if (input[i] == -128) {
            rings.emplace_back();
        } else {
            rings.back().push_back(apply(turn, {std::trunc(input[i] / 8.0), std::trunc(input[i + 1] / 8.0)}));
        }
    }
    const Part part{Polygon{rings[0], {rings.begin() + 1, rings.end()}}, {}};
    const Cut cut = cut_part(part);
    for (int probe = 0; probe < 16; ++probe) {
        const Vec2 point = direction_at(probe * 137.50776 + 0.1234) * (probe + 0.31415);
        int times = 0;
        for (const Ring& ring : rings) times ^= static_cast<int>(encloses(ring, point));
        for (std::size_t i = 0; i < cut.pieces.size(); ++i)
            times -= static_cast<int>(encloses(cut.pieces[i].vertices, point));
        require(times == 0, "pieces cover the even-odd area once");
    }
    // Baking checks its own pieces, and throws if they are wrong.
    Scene scene;
    scene.shapes.push_back({"rings", part});
    bake(scene, {});
}

void fuzz(const std::string& target, std::string_view input) {
    try {
        if (target == "suite") return fuzz_suite(input);
        if (target == "query") return fuzz_query(input);
        if (target == "decomposer") return fuzz_decomposer(input);
        fuzz_reader(target, input);
    } catch (const Error& error) {
        require(error.diagnostic().code != "internal-error" && error.diagnostic().code != "usage", error.what());
    }
}

}  // namespace
}  // namespace collide

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const std::string target = std::getenv("COLLIDE_FUZZ_TARGET");
    collide::with_threads(1, [&] { collide::fuzz(target, {data, size}); });
    return 0;
}
