// Box2D's dynamic tree answering rays and rect overlaps: query_peer SCENE QUESTIONS. Prints one JSON line with the
// times and the answers: a ray's t, or an overlap's number of hits. Reading and writing are not timed.
#include <cstdio>
#include <vector>

#include "box2d_scene.hpp"
#include "peer.hpp"

namespace {

using Placed = peer::Box2dScene::Placed;

struct Question {
    bool is_ray;
    b2Vec2 first;   // from, or the rect's position
    b2Vec2 second;  // to, or its size
};

struct Asker {
    b2DynamicTree tree;
    b2PolygonShape rect;
    b2Transform rect_transform;
    float answer = 0;

    const Placed& placed(int proxy) const { return *static_cast<const Placed*>(tree.GetUserData(proxy)); }

    float RayCastCallback(const b2RayCastInput& input, int proxy) {
        const Placed& target = placed(proxy);
        b2RayCastOutput output;
        if (target.shape->TestPoint(target.transform, input.p1)) {
            answer = 0;
        } else if (target.shape->RayCast(&output, input, target.transform, 0)) {
            answer = output.fraction;
        }
        return answer;
    }

    bool QueryCallback(int proxy) {
        if (b2TestOverlap(&rect, 0, placed(proxy).shape, 0, rect_transform, placed(proxy).transform)) ++answer;
        return true;
    }

    float ask(const Question& question) {
        answer = question.is_ray ? 1 : 0;
        if (question.is_ray) {
            tree.RayCast(this, {question.first, question.second, 1});
            return answer;
        }
        rect.SetAsBox(question.second.x / 2, question.second.y / 2);
        rect.m_radius = 0;
        rect_transform.Set(question.first + 0.5F * question.second, 0);
        tree.Query(this, {question.first, question.first + question.second});
        return answer;
    }
};

std::vector<Question> read_questions(const char* path) {
    std::vector<Question> questions;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        const nlohmann::json json = nlohmann::json::parse(line);
        const bool is_ray = json["op"] == "ray";
        questions.push_back({is_ray, peer::vector_of(is_ray ? json["from"] : json["shape"]["position"]),
                             peer::vector_of(is_ray ? json["to"] : json["shape"]["size"])});
    }
    return questions;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) return 2;
    peer::Box2dScene scene(peer::read_json(argv[1])["shapes"]);
    const std::vector<Question> questions = read_questions(argv[2]);

    peer::Clock clock;
    Asker asker;
    for (Placed& placed : scene.placed) asker.tree.CreateProxy(placed.bounds(), &placed);
    const double index_ms = clock.lap_ms();
    std::vector<float> answers;
    answers.reserve(questions.size());
    for (const Question& question : questions) answers.push_back(asker.ask(question));
    const double answer_ms = clock.lap_ms();
    std::puts(
        nlohmann::json{{"ms", index_ms + answer_ms}, {"index_ms", index_ms}, {"answers", answers}}.dump().c_str());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
