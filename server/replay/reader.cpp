#include "fray/replay/reader.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/replay/abridger.hpp"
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

content::Files scripts_among(const content::Files& files) {
  content::Files scripts;
  std::ranges::copy_if(files, std::inserter(scripts, scripts.end()),
                       [](const auto& file) { return file.first.ends_with(".lua"); });
  return scripts;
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

Reader::Reader(std::istream& in, std::shared_ptr<const content::Pack> pack) : in_(in) {
  const std::string_view line = without_byte_order_mark(next_line().value_or(""));
  if (line.empty()) throw Damaged("the file is empty");
  if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
    throw std::runtime_error("this is UTF-16 text; save the recording as UTF-8");
  }
  // A lone brace is a cut header only if nothing follows it: it also opens any indented JSON file.
  if (line.find(R"("fray")") == std::string_view::npos && (!header_opening.starts_with(line) || next_line())) {
    throw std::runtime_error("this is not a Fray recording");
  }
  count_line(line);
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
  recorded_files_ = header.at("pack").get<content::Files>();
  if (!pack) pack = content::load_pack(recorded_files_, "the recorded pack", ruleset);
  origin_ = read_origin(header, std::move(pack));
  expect_scripts_of(*origin_.pack);
  match_ = header.at("match");
  marks_ = marks_in(header);
}

Origin Reader::recorded_origin() const {
  Origin origin = origin_;
  origin.pack = content::load_pack(recorded_files_, "the recorded pack", origin_.pack->rules->ruleset);
  origin.facts->is_of_other_scripts = false;
  return origin;
}

void Reader::expect_scripts_of(const content::Pack& pack) {
  origin_.facts->is_of_other_scripts = scripts_among(pack.files) != scripts_among(recorded_files_);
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
  count_line(*line);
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
  checksum_of_abridged_.reset();
  while (!in_.eof()) {
    line_.clear();
    bool is_whole = false;
    while (!is_whole && line_.size() <= limits::line_bytes) is_whole = read_piece();
    if (line_.size() > limits::line_bytes) abridge_line(is_whole);
    if (line_.ends_with('\r')) line_.pop_back();
    if (line_.find_first_not_of(" \t\r") != std::string::npos) return line_;
  }
  return {};
}

// Adds to the line, and returns whether it has ended.
bool Reader::read_piece() {
  std::array<char, 1 << 16> piece;
  in_.getline(piece.data(), piece.size());
  const auto taken = static_cast<std::size_t>(in_.gcount());
  if (in_.bad() || (taken == 0 && !in_.eof())) throw std::runtime_error("the file could not be read");
  line_.append(piece.data(), in_.good() ? taken - 1 : taken);
  if (in_.good() || in_.eof()) return true;
  // A full piece counts as a failure.
  in_.clear();
  return false;
}

void Reader::abridge_line(bool is_whole) {
  if (!Abridger::can_begin_with(line_))
    throw Damaged(fmt::format("a line is longer than {} MiB without its events", limits::line_bytes >> 20));
  Abridger abridger(line_, checksum_.value());
  while (!is_whole) {
    line_.clear();
    is_whole = read_piece();
    abridger.add(line_);
  }
  Abridger::Result result = std::move(abridger).finish();
  line_ = std::move(result.line);
  checksum_of_abridged_.emplace(result.checksum);
}

void Reader::count_line(std::string_view line) {
  if (checksum_of_abridged_) {
    checksum_ = *checksum_of_abridged_;
  } else {
    checksum_.add(line);
  }
}

}  // namespace fray::replay
