#include <algorithm>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/forecast.hpp"
#include "fray/client/ui/detail/views.hpp"

namespace fray::client::ui::detail {
namespace {

constexpr std::size_t most_aims_told = 6;

void for_each_fighter(Hud& hud, const std::function<void(Fighter&)>& visit) {
  for (auto* fighters : {&hud.friends, &hud.foes, &hud.bench}) std::ranges::for_each(*fighters, visit);
}

// For a thing that is not aimed yet: what it would do to each of those whom it could be aimed at.
void add_each_aim(Hud& hud, const Match& match, const std::vector<protocol::Preview>& previews) {
  const auto add = [&](const Sentence& line) {
    const bool is_new = !line.text.empty() && std::ranges::count(hud.forecast, line.text, &Sentence::text) == 0;
    if (is_new && hud.forecast.size() < most_aims_told) hud.forecast.push_back(line);
  };
  for (const protocol::Preview& preview : previews) {
    if (!preview.action.target) continue;
    const int id = *preview.action.target;
    add(forecast_for(match, preview, id));
    for_each_fighter(hud, [&](Fighter& fighter) {
      if (fighter.id != id) return;
      fighter.in_range = true;
      fighter.outlook = outlook_for(match, preview, id);
    });
  }
  if (previews.empty() || !previews.front().action.target) return;
  // What it does whatever the aim, such as a cost in HP.
  for (const protocol::Recipient& recipient : previews.front().recipients) {
    const Sentence line = forecast_for(match, previews.front(), recipient.id);
    const auto does_it = [&](const protocol::Preview& other) {
      return forecast_for(match, other, recipient.id).text == line.text;
    };
    if (std::ranges::all_of(previews, does_it)) add(line);
  }
}

// A blow at one enemy is laid out as a table, which takes the place of the two sides' sentences.
void add_clash(Hud& hud, const Play& play, const protocol::Preview& preview) {
  const Match& match = play.match();
  const protocol::Entity* foe = find_entity(match.state, preview.action.target.value_or(0));
  if (!play.has_cursor() || foe == nullptr || play.actor() == nullptr || foe->team == play.actor()->team) return;
  std::vector<Combatant> clash;
  for (const protocol::Entity* actor : {play.actor(), foe}) {
    Combatant& side = clash.emplace_back(combatant_in(match, preview, *actor));
    for_each_fighter(hud, [&](const Fighter& fighter) {
      if (fighter.id == actor->id) side.fighter = fighter;
    });
  }
  if (clash.front().damage.empty() || clash.back().fighter.id == 0) return;
  for (const Combatant& side : clash) {
    const auto gains_statuses = [&](const protocol::Recipient& it) {
      return it.id == side.fighter.id && !it.statuses.empty();
    };
    if (std::ranges::any_of(preview.recipients, gains_statuses)) continue;
    const std::string told = forecast_for(match, preview, side.fighter.id).text;
    std::erase_if(hud.forecast, [&](const Sentence& line) { return line.text == told; });
  }
  hud.clash = std::move(clash);
}

}  // namespace

const protocol::Preview* preview_in_view(const Play& play) {
  const std::optional<Question> question = play.in_view();
  if (!question) return nullptr;
  if (!question->every_aim) return play.session.previews.of(question->action);
  const Previews::Reply* reply = play.session.previews.reply_to(*question);
  return reply != nullptr && reply->previews.size() == 1 ? reply->previews.data() : nullptr;
}

void add_forecast(Hud& hud, const Play& play) {
  if (const protocol::Preview* preview = preview_in_view(play)) {
    hud.forecast = forecast_of(play.match(), *preview);
    const bool is_aiming = play.aim && !play.aim->is_look();
    for_each_fighter(hud, [&](Fighter& fighter) {
      fighter.outlook = outlook_for(play.match(), *preview, fighter.id);
      fighter.targeted = fighter.targeted || (is_aiming && fighter.outlook && !fighter.selected);
    });
    return add_clash(hud, play, *preview);
  }
  const std::optional<Question> question = play.in_view();
  const Previews::Reply* reply = question ? play.session.previews.reply_to(*question) : nullptr;
  if (reply == nullptr || play.aim || !play.highlight) return;
  if (reply->previews.empty()) hud.forecast.push_back({as_sentence(reply->refusal), Tone::bad});
  add_each_aim(hud, play.match(), reply->previews);
}

}  // namespace fray::client::ui::detail
