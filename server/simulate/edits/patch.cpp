#include "fray/simulate/edits/patch.hpp"

#include <span>

#include <fmt/format.h>

namespace fray::simulate {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t context = 3;

// With their ends. To a patch, only a line feed ends one.
Lines lines_of(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

// Old lines from `start` on, and the new ones that take their place.
struct Block {
  std::size_t start = 0;
  std::size_t removed = 0;
  std::size_t added = 0;
};

// A changed number stays on its line, so this needs no search for moved ones. Otherwise all that differs is one block.
std::vector<Block> blocks_between(const Lines& before, const Lines& after) {
  if (before.size() != after.size()) {
    const std::size_t start = std::ranges::mismatch(before, after).in1 - before.begin();
    Block block{start, before.size() - start, after.size() - start};
    while (block.removed > 0 && block.added > 0 && before[start + block.removed - 1] == after[start + block.added - 1])
      block = {start, block.removed - 1, block.added - 1};
    return {block};
  }
  std::vector<Block> blocks;
  for (std::size_t line = 0; line < before.size(); ++line) {
    if (before[line] != after[line]) blocks.push_back({line, 1, 1});
  }
  return blocks;
}

void write_lines(std::string& out, char sign, const Lines& lines, std::size_t from, std::size_t to) {
  for (const std::string_view line : std::span(lines).subspan(from, to - from))
    out += fmt::format("{}{}{}", sign, line, line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

std::string hunk_of(const Lines& before, const Lines& after, std::span<const Block> blocks) {
  const Block& last = blocks.back();
  const std::size_t start = blocks[0].start - std::min(blocks[0].start, context);
  const std::size_t end = std::min(last.start + last.removed + context, before.size());
  std::string out =
      fmt::format("@@ -{0},{1} +{0},{2} @@\n", start + 1, end - start, end - start + last.added - last.removed);
  std::size_t line = start;
  for (const Block& block : blocks) {
    write_lines(out, ' ', before, line, block.start);
    line = block.start + block.removed;
    write_lines(out, '-', before, block.start, line);
    write_lines(out, '+', after, block.start, block.start + block.added);
  }
  write_lines(out, ' ', before, line, end);
  return out;
}

std::string hunks_between(const Lines& before, const Lines& after) {
  const std::vector<Block> blocks = blocks_between(before, after);
  std::string out;
  for (std::size_t first = 0, next = 1; first < blocks.size(); first = next++) {
    while (next < blocks.size() && blocks[next].start - blocks[next - 1].start <= (2 * context) + 1) ++next;
    out += hunk_of(before, after, std::span(blocks).subspan(first, next - first));
  }
  return out;
}

}  // namespace

std::string patch_between(const content::Files& before, const content::Files& after,
                          const std::filesystem::path& folder) {
  std::string out;
  for (const auto& [file, text] : before) {
    if (after.at(file) == text) continue;
    std::string path = (folder / file).lexically_normal();
    // Without it, `patch` takes a space for the end of the name.
    if (path.find(' ') != std::string::npos) path += '\t';
    out += fmt::format("--- a/{0}\n+++ b/{0}\n", path) + hunks_between(lines_of(text), lines_of(after.at(file)));
  }
  return out;
}

}  // namespace fray::simulate
