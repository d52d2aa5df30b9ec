#include "fray/replay/reader.hpp"

#include <charconv>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/replay/inputs.hpp"
#include "fray/replay/limits.hpp"
#include "fray/support/files.hpp"
#include "fray/support/json_reading.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;

constexpr std::size_t most_known_inputs = 4096;
constexpr std::size_t longest_known_input_bytes = 256;

// The events are most of a line, and are parsed only to explain a divergence.
json parse_up_to_events(std::string_view line) {
  const std::size_t events = line.find(R"(,"events":[)");
  if (events == std::string_view::npos || !line.ends_with("\"}")) return parse_untrusted(line);
  return parse_untrusted(std::string(line.substr(0, events)) + '}');
}

// Empty unless the line opens as a recorder writes it, and its input is short.
std::string_view input_text(std::string_view line, std::int64_t step) {
  const auto skip = [&](std::string_view text) {
    return line.starts_with(text) && (line.remove_prefix(text.size()), true);
  };
  if (!line.ends_with("\"}") || !skip(R"({"step":)") || !skip(std::to_string(step)) || !skip(R"(,"tick":)")) return {};
  line.remove_prefix(line.find_first_not_of("0123456789"));
  if (!skip(R"(,"input":)")) return {};
  const std::size_t end = line.substr(0, longest_known_input_bytes).find(R"(,"events":[)");
  return end == std::string_view::npos ? std::string_view() : line.substr(0, end);
}

}  // namespace

std::uint64_t RecordedStep::digest() const {
  constexpr std::string_view key = R"("digest":")";
  const std::size_t found = line.rfind(key);
  const std::string_view digits = found == std::string_view::npos ? "" : line.substr(found + key.size());
  std::uint64_t value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ec != std::errc()) {
    throw Damaged(fmt::format("the line of step {} has no digest", number));
  }
  return value;
}

json parse_untrusted(std::string_view text) {
  if (nests_deeper_than(text, limits::nesting)) throw std::runtime_error("its brackets nest too deep");
  return json::parse(text);
}

Reader::Reader(std::istream& in, std::shared_ptr<const content::Pack> pack) : in_(in), lines_(limits::line_bytes) {
  const std::string_view line = without_byte_order_mark(next_line().value_or(""));
  if (line.empty()) throw Damaged("the file is empty");
  if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
    throw std::runtime_error("this is UTF-16 text; save the recording as UTF-8");
  }
  // A lone brace is a cut header only if nothing follows it: it also opens any indented JSON file.
  if (line.find(R"("fray")") == std::string_view::npos && (!header_opening.starts_with(line) || next_line())) {
    throw std::runtime_error("this is not a Fray recording");
  }
  checksum_.add(line);
  try {
    read_header(line, std::move(pack));
  } catch (const json::exception& fault) {
    throw Damaged(fmt::format("its first line is cut or damaged: {}", json_complaint(fault)));
  }
}

void Reader::read_header(std::string_view line, std::shared_ptr<const content::Pack> pack) {
  const json header = parse_untrusted(line);
  const std::int64_t format = header.at("format");
  if (format > format_version) throw NewerVersion("recording format", format, format_version);
  const engine::Ruleset ruleset = read_ruleset(header);
  const auto files = header.at("pack").get<content::Files>();
  if (!pack) pack = content::load_pack(files, "the recorded pack", ruleset);
  origin_ = read_origin(header, std::move(pack));
  origin_.facts->is_of_other_scripts = !have_same_scripts(files, origin_.pack->files);
  match_ = header.at("match");
}

std::optional<RecordedStep> Reader::next() {
  const auto line = next_line();
  if (!line) throw cut();
  const std::string_view text = input_text(*line, steps_ + 1);
  const auto known = known_inputs_.find(text);
  std::optional<RecordedInput> input = known != known_inputs_.end() ? known->second : parse_step(*line);
  if (!input) {
    check_closing(std::string(*line));
    return {};
  }
  if (known == known_inputs_.end() && !text.empty()) {
    if (known_inputs_.size() == most_known_inputs) known_inputs_.clear();
    known_inputs_.emplace(text, *input);
  }
  checksum_.add(*line);
  input->facts.is_of_other_scripts = origin_.facts->is_of_other_scripts;
  return RecordedStep{std::move(*input), ++steps_, *line};
}

// Empty for the closing line.
std::optional<RecordedInput> Reader::parse_step(std::string_view line) {
  json fields;
  RecordedInput input;
  try {
    fields = parse_up_to_events(line);
    if (fields.contains("end")) return {};
    input = read_input(fields.at("input"));
  } catch (const std::exception& fault) {
    refuse_line(fault);
  }
  if (fields["step"] != steps_ + 1) {
    throw Damaged(fmt::format("step {} is missing: its line says step {}", steps_ + 1, describe(fields["step"])));
  }
  return input;
}

void Reader::check_closing(const std::string& line) {
  const auto closes = [&](engine::Phase status) { return line == checksum_.closing_line(steps_, status); };
  if (!std::ranges::any_of(std::array{engine::Phase::waiting, engine::Phase::running, engine::Phase::finished},
                           closes)) {
    throw Damaged(
        fmt::format("it was edited: its closing line does not match the header and {} steps before it", steps_));
  }
  if (next_line()) throw Damaged("it goes on after its closing line");
}

void Reader::refuse_line(const std::exception& fault) {
  if (!next_line()) throw cut();
  throw Damaged(fmt::format("the line of step {} is damaged: {}", steps_ + 1, json_complaint(fault)));
}

Damaged Reader::cut() const {
  return Damaged{fmt::format("it is cut off after step {}: the closing line is missing", steps_)};
}

std::optional<std::string_view> Reader::next_line() {
  while (true) {
    if (const auto line = lines_.next()) {
      if (line->too_long) throw Damaged(fmt::format("a line is longer than {} MiB", limits::line_bytes >> 20));
      return line->text;
    }
    if (drained_) return {};
    std::array<char, 1 << 16> chunk;
    in_.read(chunk.data(), chunk.size());
    if (in_.bad()) throw std::runtime_error("the file could not be read");
    lines_.feed({chunk.data(), static_cast<std::size_t>(in_.gcount())});
    drained_ = in_.eof();
    if (drained_) lines_.feed("\n");
  }
}

}  // namespace fray::replay
