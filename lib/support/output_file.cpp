#include "support/output_file.hpp"

#include <filesystem>
#include <fstream>
#include <utility>

#include "platform/paths.hpp"
#include "support/diagnostic.hpp"

namespace collide {

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    check(file_.open_to_replace(path_));
}

void OutputFile::check(std::error_code failure) const {
    if (!failure) return;
    if (failure == std::errc::broken_pipe) throw ClosedPipe();
    throw Error("write-failed", "cannot write: " + failure.message(),
                names_standard_output(path_) ? "standard output" : path_);
}

void OutputFile::write(std::string_view bytes) {
    const std::error_code failure = file_.write(bytes);
    if (failure != std::errc::broken_pipe || !outlasts_reader_) check(failure);
}

void write_file(const std::string& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

bool file_holds(const std::string& path, std::string_view bytes) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(system_path(path), failure);
    if (failure) return false;
    std::string checked_out;
    if (size > bytes.size() && bytes.find('\0') == std::string_view::npos) {
        for (const char c : bytes) c == '\n' ? checked_out += "\r\n" : checked_out += c;
        bytes = checked_out;
    }
    if (size != bytes.size()) return false;
    std::string stored(bytes.size(), '\0');
    std::ifstream file(system_path(path), std::ios::binary);
    return file.read(stored.data(), static_cast<std::streamsize>(stored.size())) && stored == bytes;
}

bool write_file_if_changed(const std::string& path, std::string_view bytes) {
    if (file_holds(path, bytes)) return false;
    write_file(path, bytes);
    return true;
}

}  // namespace collide
