// Answers to questions about one scene, each as soon as it is asked.
#pragma once

#include "broadphase/index.hpp"
#include "jobs/batch.hpp"

namespace collide {

struct QueryJob {
    Inputs inputs;  // one file
    IndexOptions index;
    // The questions to ask of a scene with this many dimensions. If there are none, they are read from `questions`.
    std::function<std::vector<std::string>(int)> one_offs;
    std::string questions = "-";
    std::string space;  // for questions that name none
    std::string output;
    bool stats = false;
    std::string stats_json;
};

void run_query(const QueryJob& job, Reporter& reporter);

}  // namespace collide
