#pragma once

#include <istream>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>

#include "fray/replay/format.hpp"
#include "fray/replay/inputs.hpp"
#include "fray/replay/marks.hpp"
#include "fray/replay/origin.hpp"

namespace fray::replay {

// A recording that was cut or edited.
class Damaged : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

struct RecordedStep : RecordedInput {
  std::int64_t number = 0;
  // Valid until the next step is read. It is abridged if it is too long to hold.
  std::string_view line;

  // Throws Damaged if the line has none.
  std::uint64_t digest() const;
};

// Reads a recording step by step, in constant memory. It trusts nothing in the file.
class Reader {
 public:
  // With `pack`, the recorded pack is not loaded. Throws if this is no recording, or a newer or damaged one.
  explicit Reader(std::istream& in, std::shared_ptr<const content::Pack> pack = nullptr);

  const Origin& origin() const { return origin_; }
  const std::string& match() const { return match_; }
  const std::vector<Mark>& marks() const { return marks_; }
  // With the recorded pack, also if another was given. Throws if that cannot be loaded.
  Origin recorded_origin() const;

  // The steps are to be played under that pack, so the facts tell whether they are of its scripts.
  void expect_scripts_of(const content::Pack& pack);

  // Empty once a closing line has vouched for all before it. Throws Damaged after the last whole step otherwise.
  std::optional<RecordedStep> next();

 private:
  // Skips blank lines. Each goes into the checksum only with `count_line`.
  std::optional<std::string_view> next_line();
  bool read_piece();
  void abridge_line(bool is_whole);
  void count_line(std::string_view line);
  std::optional<RecordedInput> parse_step(std::string_view line);
  void read_header(std::string_view line, std::shared_ptr<const content::Pack> pack);
  void check_closing(const std::string& line);
  [[noreturn]] void refuse_line(const std::exception& fault);
  Damaged cut() const;

  std::istream& in_;
  std::string line_;
  // With the whole of that line, if it is abridged.
  std::optional<Checksum> checksum_of_abridged_;
  content::Files recorded_files_;
  std::vector<Mark> marks_;
  Origin origin_;
  std::string match_;
  std::int64_t steps_ = 0;
  Checksum checksum_;
  // By their text. Most steps repeat an earlier input, and parsing one takes longer than playing it.
  std::map<std::string, RecordedInput, std::less<>> known_inputs_;
};

// JSON from a file that anyone may have written.
nlohmann::json parse_untrusted(std::string_view text);

}  // namespace fray::replay
