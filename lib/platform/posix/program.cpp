#include "platform/program.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" char** environ;

namespace collide {
namespace {

using ScratchStream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string all_written_to(std::FILE* stream) {
    std::rewind(stream);
    std::string text;
    std::array<char, 16384> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream))
        text.append(block.data(), count);
    return text;
}

// As exec takes them, with a null at the end.
std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    return pointers;
}

}  // namespace

ProgramResult run_program(std::vector<std::string> arguments, std::string_view input,
                          const EnvironmentChanges& environment) {
    // Unlike pipes, files cannot fill up while the other side waits.
    const ScratchStream in(std::tmpfile(), std::fclose);
    const ScratchStream out(std::tmpfile(), std::fclose);
    const ScratchStream errors(std::tmpfile(), std::fclose);
    if (!in || !out || !errors ||
        (!input.empty() && std::fwrite(input.data(), 1, input.size(), in.get()) != input.size()) ||
        std::fflush(in.get()) != 0 || lseek(fileno(in.get()), 0, SEEK_SET) != 0) {
        return {{errno, std::generic_category()}};
    }
    const std::vector<char*> words = pointers_to(arguments);
    std::vector<std::string> variables;
    for (char** entry = environ; *entry != nullptr; ++entry) variables.emplace_back(*entry);
    variables = changed_environment(std::move(variables), environment);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, fileno(in.get()), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(out.get()), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(errors.get()), STDERR_FILENO);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, words[0], &streams, nullptr, words.data(), pointers_to(variables).data());
    posix_spawn_file_actions_destroy(&streams);
    if (failure != 0) return {{failure, std::generic_category()}};
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return {{errno, std::generic_category()}};
    }
    return {{}, status == 0, all_written_to(out.get()), all_written_to(errors.get())};
}

std::error_code TemporaryFolder::create_in(const std::filesystem::path& parent) {
    std::string name = parent / "collide-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) return {errno, std::generic_category()};
    path_ = name;
    return {};
}

}  // namespace collide
