#include "fray/client/narration.hpp"

#include "fray/client/detail/player_context.hpp"
#include "fray/client/model.hpp"
#include "fray/protocol/as_json.hpp"
#include "fray/protocol/phrases/interpreter.hpp"

namespace fray::client {

std::optional<Sentence> narrate(const Match& match, const protocol::Event& event) {
  return protocol::phrases::sentence_for(protocol::name_of(event), detail::PlayerContext(match, event));
}

std::string turn_text(const Match& match) {
  const protocol::State& state = match.state;
  if (state.status == "waiting") return "Waiting for players";
  if (state.status == "finished") return "Match over";
  if (match.paused) return "Paused";
  if (state.awaits_continue) return "Waiting for a continue";
  if (match.in_real_time()) return "Real time";
  if (!state.turn) return "Time passes";
  if (match.is_my_turn()) return "Your turn";
  if (match.is_simultaneous()) return match.seat ? "Waiting for the other side" : "The players choose";
  const protocol::Entity* actor = find_entity(state, state.turn->actor);
  if (actor != nullptr && match.player_of(*actor) == nullptr && !match.is_in_party(*actor)) {
    return capitalised(protocol::phrases::with_article(actor->title, actor->kind)) + "'s turn";
  }
  return seat_name(match, state.turn->seat) + "'s turn";
}

Sentence outcome(const Match& match) {
  const protocol::event::Finished finished{match.state.winner, match.state.reason.value_or("")};
  return narrate(match, finished).value_or(Sentence{});
}

Sentence verdict(const Match& match) {
  const Tone tone = outcome(match).tone;
  if (tone != Tone::notice) return {tone == Tone::good ? "Victory" : "Defeat", tone};
  return {match.state.reason == "stalemate" || match.state.reason == "turn_limit" ? "Draw" : "The battle is over",
          tone};
}

}  // namespace fray::client
