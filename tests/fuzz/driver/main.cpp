// What libFuzzer calls. `fuzz --target=NAME FOLDER` fuzzes that target from its samples, which it puts in the folder.
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>
#include <span>

#include <fmt/format.h>

#include "fray/fuzz/targets.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

namespace {

const fray::fuzz::Target* chosen = nullptr;

// The numbers, or the quoted strings, of JSON text.
std::vector<std::string_view> tokens_of(std::string_view text, bool numbers) {
  constexpr std::string_view digits = "-0123456789";
  std::vector<std::string_view> tokens;
  for (std::size_t start = 0; (start = text.find_first_of(numbers ? digits : "\"", start)) != std::string_view::npos;) {
    const std::size_t end = numbers ? text.find_first_not_of(digits, start) : text.find('"', start + 1);
    if (end == std::string_view::npos) break;
    tokens.push_back(text.substr(start, end - start + (numbers ? 0 : 1)));
    start = end + 1;
  }
  return tokens;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::span words(*arguments, *count);
  for (const fray::fuzz::Target& target : fray::fuzz::targets) {
    if (words.size() > 2 && words[1] == fmt::format("--target={}", target.name)) chosen = &target;
  }
  if (chosen == nullptr) {
    for (const fray::fuzz::Target& target : fray::fuzz::targets) fmt::print("{}\n", target.name);
    std::exit(0);
  }
  if (const std::filesystem::path folder = words[2]; is_directory(folder)) {
    int number = 0;
    for (const std::string& sample : chosen->samples()) std::ofstream(folder / std::to_string(++number)) << sample;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

// Most changes of bytes end in the JSON parser, so half of the changes replace one whole value with another.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
  static constexpr std::array<std::string_view, 20> edges{
      "0",          "1",          "-1",         "2",           "3",
      "8",          "64",         "65",         "1000",        "1000000",
      "1000000000", "2147483647", "2147483648", "-2147483648", "0.5",
      "null",       "[]",         "{}",         "true",        "9223372036854775807"};
  std::minstd_rand random(seed);
  const auto pick = [&](const auto& list) { return list[random() % list.size()]; };
  const bool numbers = pick(std::array{true, false});
  const std::string_view text(reinterpret_cast<const char*>(bytes), size);
  const auto tokens = tokens_of(text, numbers);
  if (tokens.empty() || pick(std::array{true, false})) return LLVMFuzzerMutate(bytes, size, room);

  const std::string_view old = pick(tokens);
  const std::string changed =
      std::string(text).replace(old.data() - text.data(), old.size(), numbers ? pick(edges) : pick(tokens));
  return changed.copy(reinterpret_cast<char*>(bytes), room);
}
