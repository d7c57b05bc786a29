// These also run under Wine, so they use nothing but the platform layer.
#include <algorithm>
#include <filesystem>

#include "helpers/catch.hpp"
#include "platform/charset.hpp"
#include "platform/file.hpp"
#include "platform/pages.hpp"
#include "platform/paths.hpp"
#include "platform/program.hpp"
#include "platform/simd.hpp"

using namespace collide;

namespace {

struct Scratch {
    Scratch() { REQUIRE(!folder.create()); }

    std::string operator/(const std::string& name) const { return folder.path() + '/' + name; }
    std::ptrdiff_t file_count() const { return std::distance(std::filesystem::directory_iterator(folder.path()), {}); }

    TemporaryFolder folder;
};

void save(const std::string& path, std::string_view bytes) {
    SystemFile file;
    REQUIRE(!file.open_to_replace(path));
    REQUIRE(!file.write(bytes));
    REQUIRE(!file.commit());
}

std::string content_of(const std::string& path) {
    SystemFile file;
    std::error_code failure = file.open_to_read(path);
    std::string text;
    std::string block(3, '\0');
    while (const std::size_t count = file.read(block, failure)) text.append(block, 0, count);
    REQUIRE(!failure);
    return text;
}

}  // namespace

TEST_CASE("bytes come back as they were written, under a name in any script", "[platform]") {
    const Scratch scratch;
    const std::string bytes("a\r\nb\n\x1a\0\xff", 8);
    save(scratch / "地图 é.json", bytes);
    CHECK(content_of(scratch / "地图 é.json") == bytes);
    CHECK(std::filesystem::directory_iterator(scratch.folder.path())->path().filename().u8string() == u8"地图 é.json");
    CHECK(std::filesystem::exists(system_path(scratch / "地图 é.json")));
    CHECK(path_text(system_path(scratch / "地图 é.json").filename()) == "地图 é.json");
}

TEST_CASE("a file is replaced only on commit, and nothing else is left", "[platform]") {
    const Scratch scratch;
    save(scratch / "a", "old");
    {
        SystemFile abandoned;
        REQUIRE(!abandoned.open_to_replace(scratch / "a"));
        REQUIRE(!abandoned.write("new"));
        CHECK(content_of(scratch / "a") == "old");
    }
    CHECK(content_of(scratch / "a") == "old");
    save(scratch / "a", "newer");
    CHECK(content_of(scratch / "a") == "newer");
    CHECK(scratch.file_count() == 1);
}

TEST_CASE("reading at an offset does not move on", "[platform]") {
    const Scratch scratch;
    save(scratch / "a", "0123456789");
    SystemFile file;
    std::error_code failure = file.open_to_read(scratch / "a");
    std::string block(4, '\0');
    CHECK(file.size() == std::size_t{10});
    CHECK(file.read_at(7, block, failure) == 3);
    CHECK(block.starts_with("789"));
    CHECK(file.read_at(10, block, failure) == 0);
    CHECK(file.is_at_start());
    CHECK(file.is_ready());
    CHECK(file.read(block, failure) == 4);
    CHECK(block == "0123");
    CHECK(!file.is_at_start());
    CHECK(!file.is_terminal());
    CHECK(!failure);
}

TEST_CASE("failures have the standard codes", "[platform]") {
    const Scratch scratch;
    CHECK(SystemFile().open_to_read(scratch / "missing") == std::errc::no_such_file_or_directory);
    CHECK(SystemFile().open_to_replace(scratch / "missing/a") == std::errc::no_such_file_or_directory);
    CHECK(SystemFile().open_to_replace(scratch.folder.path()) == std::errc::is_a_directory);
    CHECK(run_program({"collide-has-no-such-program"}).failure == std::errc::no_such_file_or_directory);
}

TEST_CASE("every spelling of a file has one identity", "[platform]") {
    const Scratch scratch;
    const auto key = [&](const std::string& name) { return identify_file(scratch / name, false).key; };
    CHECK(identify_file(scratch / "a", false).kind == FileKind::missing);
    CHECK(key("a") == key("./a"));
    CHECK(key("a") != key("b"));
    save(scratch / "a", "");
    save(scratch / "b", "");
    std::filesystem::create_hard_link(scratch / "a", scratch / "link");
    CHECK(key("a") == key("link"));
    CHECK(key("a") != key("b"));
    CHECK(identify_file(scratch / "a", false).kind == FileKind::regular);
    CHECK(identify_file(scratch.folder.path(), false).kind == FileKind::folder);
    CHECK(identify_file("/dev/null", false).kind == FileKind::stream);
    save("/dev/null", "lost");
    CHECK(content_of("/dev/null").empty());
}

TEST_CASE("a temporary folder is absolute, and goes with all in it", "[platform]") {
    std::string path;
    {
        const Scratch scratch;
        save(scratch / "a", "");
        path = scratch.folder.path();
        CHECK(path != Scratch().folder.path());
    }
    CHECK(!root_of(path).empty());
    CHECK(root_of("a/b").empty());
    CHECK(!std::filesystem::exists(path));
}

TEST_CASE("pages can be used, and count toward the peak", "[platform]") {
    constexpr std::size_t kBytes = 10 * kHugePage;
    char* const memory = static_cast<char*>(allocate_pages(kBytes));
    std::fill_n(memory, kBytes, 'x');
    CHECK(prefer_huge_pages(memory, kBytes).size() == kBytes);
    CHECK(peak_memory_bytes() >= kBytes);
    release_pages(memory, kBytes);
}

TEST_CASE("legacy encodings are known by name", "[platform]") {
    CHECK(convert_to_utf8("caf\xe9 \x80", "Windows-1252") == "café €");
    CHECK(convert_to_utf8("\xb1", "ISO-8859-2") == "ą");
    CHECK(convert_to_utf8("\x92\x6e", "Shift_JIS") == "地");
    CHECK(!convert_to_utf8("\x92", "Shift_JIS"));
    CHECK(!convert_to_utf8("a", "no-such-encoding"));
}

TEST_CASE("variables are set, replaced and unset for a program", "[platform]") {
    CHECK(changed_environment({"A=1", "AB=2", "C=3"}, {{"A", {}}, {"C", "4"}}) ==
          std::vector<std::string>{"AB=2", "C=4"});
}

#if defined(__x86_64__) && defined(__GNUC__)
TEST_CASE("the vector set is one that the compiler's own check allows", "[platform]") {
    CHECK((detect_vector_set() >= VectorSet::avx2) == (__builtin_cpu_supports("avx2") != 0));
    CHECK((detect_vector_set() < VectorSet::avx512 || __builtin_cpu_supports("avx512vl") != 0));
}
#endif
