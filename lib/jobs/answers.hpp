// One JSON question in, one JSON answer out, as docs/reference/queries.md describes them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "readers/native/lone_shapes.hpp"
#include "world/reach/question.hpp"

namespace collide {

struct AnswerOptions {
    std::string stream = "-";  // stands for the questions in messages
    std::string base_dir;
    std::optional<std::string> space;  // for questions that name none
    std::shared_ptr<ReachCache> reaches = std::make_shared<ReachCache>();
};

// Keeps its working memory between questions; use one for each thread.
template <int D>
class Answerer {
public:
    Answerer(const QueryIndex<D>& index, const AnswerOptions& options);

    // Appends one line to `out`. If the question is bad, that line holds the error, which is also returned.
    std::optional<Diagnostic> answer(std::string_view question, std::uint32_t line, std::string& out);

    // Those in the last answer.
    const Diagnostics& warnings() const { return warnings_; }

private:
    void answer_parsed(std::string& out);
    void answer_meeting(bool fits, std::string& out);
    void answer_cast(Vec<D> by, const Vec<D>* ray_start, std::string& out);
    void answer_nearest(std::string& out);
    void answer_visible(std::string& out);
    void answer_reach(std::string& out);
    ShapeChoice shapes_named(std::string_view key);
    Vec<D> vector_at(std::string_view key) const { return member(key).template vector<D>(); }
    JsonValue member(std::string_view key) const { return question_.root()[key]; }
    void append_ids(const std::vector<std::uint32_t>& shapes, std::string& out) const;

    const QueryIndex<D>& index_;
    const AnswerOptions& options_;
    const Labels& labels_;
    Querier<D> querier_;
    JsonDocument question_;
    LoneShapeReader shapes_;
    Scope scope_;
    Diagnostics warnings_;
};

}  // namespace collide
