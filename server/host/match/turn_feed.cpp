#include "fray/host/match/turn_feed.hpp"

#include <nlohmann/json.hpp>

#include "fray/host/match/library.hpp"

namespace fray::host {

std::vector<store::Turn> opened_turns(const MatchRecord& record, const Agenda& next, const Audience& audience,
                                      const FeedTerms& terms, Date now) {
  std::vector<store::Turn> opened;
  for (const Agenda::Turn& turn : next.turns) {
    const engine::Seat seat = turn.which.seat;
    const Player& player = record.metadata()[seat].player;
    const bool is_connected = audience.count(seat) > 0 || (terms.asker != nullptr && terms.asker->id == player.id);
    if (player.id.empty() || (is_connected && !terms.includes_followers)) continue;
    const Agenda::Turn* before = record.agenda().turn_of(seat);
    // Under loose turns, the number of a turn that nobody waits for can change with the others' play.
    const bool is_new = before == nullptr ||
                        (turn.is_awaited && (!before->is_awaited || (!is_connected && before->which != turn.which)));
    if (!is_new) continue;
    JsonWriter out(opened.emplace_back(store::Turn{player.id}).text);
    out.object([&] {
      out.field("match", record.id());
      out.field("scenario", OfferedScenario{record.origin().pack, &record.world().scenario()}.full_name());
      out.field("title", record.world().scenario().title);
      out.field("seat", number_of(seat));
      out.field("player", player.id);
      if (!player.subject.empty()) out.field("subject", player.subject);
      out.field("connected", is_connected);
      out.field("opened", format_date(now));
      if (turn.deadline) out.field("deadline", format_date(*turn.deadline));
    });
  }
  return opened;
}

std::string your_turn_line(const std::string& entry) {
  const nlohmann::json turn = nlohmann::json::parse(entry);
  if (turn.at("connected")) return {};
  nlohmann::ordered_json line{{"type", "your_turn"}};
  for (const char* field : {"match", "scenario", "title", "seat", "deadline"}) {
    if (turn.contains(field)) line[field] = turn.at(field);
  }
  return line.dump() + '\n';
}

}  // namespace fray::host
