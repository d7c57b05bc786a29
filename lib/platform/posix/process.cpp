#include "platform/process.hpp"

#include <csignal>
#include <cstdlib>

#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace collide {

void prepare_process() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Small blocks would otherwise be set aside when freed, and joined up later in an order that defeats the cache.
    mallopt(M_MXFAST, 0);
#endif
}

std::vector<std::string> program_arguments(int argc, const char* const* argv) {
    return {argv, argv + argc};
}

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

bool standard_error_is_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

}  // namespace collide
