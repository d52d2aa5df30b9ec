#pragma once

#include <functional>
#include <optional>
#include <string>

#include "fray/replay/inputs.hpp"
#include "fray/replay/recorder.hpp"
#include "fray/store/store.hpp"

// Playing a stored match again, to recover it or to write its recording.
namespace fray::host {

// Gives a match's pack, as those rules read it.
using PackSource = std::function<std::shared_ptr<const content::Pack>(const engine::Ruleset&)>;

replay::Origin stored_origin(const store::StoredMatch& stored, const PackSource& pack_under);
replay::RecordedInput stored_input(const store::Step& step);

// Throws unless the step, applied again, went as it did when it was stored.
void check_replayed(std::int64_t number, const store::Step& step, const engine::Verdict& verdict,
                    const engine::Battle& battle);

// They are for the operator alone.
enum class Marks : std::uint8_t { left_out, included };

// Writes the recording of a match that was read from its start, and that outlives this.
class Export {
 public:
  Export(const std::string& match, const store::StoredMatch& stored, const replay::Origin& origin, Marks marks);

  // False once there is no step left.
  bool step();
  // As of the latest step.
  const engine::World& world() const { return recorder_.battle().world(); }
  std::size_t bytes() const { return recorder_.bytes(); }
  std::string finish() && { return std::move(recorder_).finish(); }

 private:
  const store::StoredMatch& stored_;
  replay::Recorder recorder_;
};

// With its marks. Empty if there is no such match.
std::optional<std::string> export_recording(store::Store& store, const std::string& match);

}  // namespace fray::host
