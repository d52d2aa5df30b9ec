#include "fray/host/match/downloads.hpp"

#include "fray/host/base/limits.hpp"
#include "fray/host/match/jobs.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/host/match/match.hpp"

namespace fray::host::jobs {
namespace {

using protocol::Error;
namespace code = protocol::code;

bool is_inside_character(std::string_view text, std::size_t offset) {
  return offset < text.size() && (text[offset] & 0xc0) == 0x80;
}

Answer part_of(const Job& job, std::string_view text, std::size_t offset, std::size_t part_bytes) {
  if (offset > text.size() || is_inside_character(text, offset)) {
    return job.refuse(Error(code::bad_request, R"("after" must be the "next" of an earlier answer)"));
  }
  std::size_t end = std::min(offset + part_bytes, text.size());
  while (is_inside_character(text, end)) --end;
  return {ok_line(job.id, [&](JsonWriter& out) {
    out.field("text", text.substr(offset, end - offset));
    if (end < text.size()) out.field("next", std::to_string(end));
  })};
}

}  // namespace

Answer tileset(const content::Pack& pack, const Job& job, std::size_t offset) {
  if (!pack.rules->tileset) throw Error(code::not_found, "this match's pack has no tileset");
  const std::string_view line = pack.files.at(pack.rules->tileset->file);
  return part_of(job, line.substr(0, line.size() - 1), offset, limits::tileset_part_bytes);
}

Job recording(Job request, std::string player, std::size_t offset) {
  request.run = [player = std::move(player)](LiveMatch& live, const Job& job) {
    const MatchRecord& record = live.record();
    if (!record.metadata().seat_of(player) && record.metadata().terms.creator != player) {
      throw Error(code::unauthorized, "a recording is for the match's own players and its creator");
    }
    // It holds the seed, and all that fog hid.
    require_status(record, engine::Phase::finished, "a recording");
    return job.ok();
  };
  request.done = [offset](Match& match, const Job& job, const Answer& answer) {
    if (answer.refusal) return job.reply(answer);
    match.with_recording(job.share, [job, offset](const Match::RecordingResult& recording) {
      if (recording.value) return job.reply(part_of(job, *recording.value, offset, limits::recording_part_bytes));
      job.reply(job.refuse(recording.failure.value_or(Error(code::not_found, "the match has been removed"))));
    });
  };
  return request;
}

}  // namespace fray::host::jobs
