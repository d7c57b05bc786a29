// What every peer needs: a scene as a document, and a clock.
#pragma once

#include <chrono>
#include <fstream>
#include <sstream>
#include <string>

#include <nlohmann/json.hpp>

namespace peer {

inline nlohmann::json read_json(const char* path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return nlohmann::json::parse(std::move(text).str());
}

class Clock {
public:
    double lap_ms() {
        const auto before = std::exchange(start_, std::chrono::steady_clock::now());
        return std::chrono::duration<double, std::milli>(start_ - before).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace peer
