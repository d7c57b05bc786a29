// Everything that one run writes. A slip of the shell must not turn a level, or its tileset, into a report: no output
// may replace another, a file that the run reads, or any file in an input format. Refusals throw Error with the code
// `usage`.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "support/output_file.hpp"

namespace collide {

struct OutputRole {
    // For an output that is itself in an input format: whether the file there, in `format`, may be an earlier run's.
    std::function<bool(const std::string& format)> may_replace = {};
    std::string made_from = {};  // names it in messages, where each input has an output
};

class Outputs {
public:
    // A file that is read; `-` is standard input. Any thread may call these two.
    void protect(const std::string& input);
    bool has_refused() const { return has_refused_; }

    // Guards an output that the caller will write after approve(). Does nothing if `path` is empty.
    void claim(const std::string& path, OutputRole role = {});
    // Guards an output and opens it now, so that a wrong path is known before the work is done.
    OutputFile& open(const std::string& path, OutputRole role = {});

    // For when all has been read, and before any file is replaced: only then is every reference known.
    void approve();
    // Approves, and puts the opened files in place.
    void commit();

private:
    struct Claim {
        std::string path;
        OutputRole role;
    };

    void refuse_if_input(const Claim& claim, const std::string& key);

    std::map<std::string, std::string> inputs_;  // paths by FileIdentity::key
    std::map<std::string, Claim> claims_;        // by the same
    std::deque<OutputFile> opened_;
    std::atomic<bool> has_refused_ = false;
    std::mutex mutex_;
};

}  // namespace collide
