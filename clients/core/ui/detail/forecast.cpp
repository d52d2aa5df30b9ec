#include "fray/client/ui/detail/forecast.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "fray/client/model.hpp"

namespace fray::client::ui::detail {
namespace {

using protocol::Blow;
using protocol::Entity;
using protocol::Preview;
using protocol::Recipient;

constexpr std::size_t most_recipients_told = 6;

bool harms(const Blow& blow) { return blow.effect == "damage" || blow.effect == "drain"; }

std::string range_text(std::int64_t least, std::int64_t most) {
  return least == most ? std::to_string(most) : fmt::format("{}–{}", least, most);
}

std::string amount_text(const Blow& blow) {
  const std::string amount = range_text(blow.least, blow.most);
  if (blow.effect == "revive") return "revived with " + amount + " HP";
  if (blow.effect == "drain") return amount + " drained";
  return amount + (blow.effect == "heal" ? " healed" : " damage");
}

std::string cause_text(const Match& match, const Blow& blow) {
  if (blow.source == "counter") return "from a counter-blow";
  const Entity* by = find_entity(match.state, blow.by.value_or(0));
  if (by != nullptr && !match.is_mine(*by)) return "from " + label_of(match, *by);
  return "";
}

std::string blow_text(const Match& match, const Blow& blow) {
  const bool may_miss = blow.hit.value_or(100) < 100;
  return joined({joined({blow.certain || may_miss ? "" : "perhaps", amount_text(blow), cause_text(match, blow)}, " "),
                 may_miss ? fmt::format("{}% to hit", blow.hit.value_or(0)) : "",
                 blow.critical > 0 ? fmt::format("{}% critical", blow.critical) : ""});
}

const Recipient* recipient_in(const Preview& preview, int id) {
  const auto found = std::ranges::find(preview.recipients, id, &Recipient::id);
  return found == preview.recipients.end() ? nullptr : &*found;
}

std::string fate_text(const Entity& entity, const Recipient* recipient) {
  if (recipient == nullptr || !entity.alive || entity.hp == 0 || recipient->least_hp > 0) return "";
  return recipient->most_hp > 0 ? "may kill" : "kills";
}

// "20 → 13–20", or "20" if it stays.
std::string hp_text(const Entity& entity, const Recipient* recipient) {
  if (recipient == nullptr || (recipient->least_hp == entity.hp && recipient->most_hp == entity.hp))
    return std::to_string(entity.hp);
  return fmt::format("{} → {}", entity.hp, range_text(recipient->least_hp, recipient->most_hp));
}

Tone tone_for(const Match& match, const Preview& preview, const Entity& entity) {
  const bool is_harmed =
      std::ranges::any_of(preview.blows, [&](const Blow& blow) { return blow.target == entity.id && harms(blow); });
  if (entity.team != match.state.team) return Tone::notice;
  return is_harmed ? Tone::bad : Tone::good;
}

// Those who fare alike share a line.
std::vector<Sentence> lines_for(const Match& match, const Preview& preview, const std::vector<int>& ids) {
  std::vector<Sentence> lines;
  std::map<std::string, int> counts;
  for (const int id : ids) {
    Sentence line = forecast_for(match, preview, id);
    if (!line.text.empty() && ++counts[line.text] == 1) lines.push_back(std::move(line));
  }
  for (Sentence& line : lines) {
    if (const int count = counts[line.text]; count > 1) line.text = fmt::format("{} × {}", count, line.text);
  }
  return lines;
}

}  // namespace

Sentence forecast_for(const Match& match, const Preview& preview, int id) {
  const Entity* entity = find_entity(match.state, id);
  if (entity == nullptr) return {};
  std::vector<std::string> parts;
  for (const Blow& blow : preview.blows) {
    if (blow.target == id) parts.push_back(blow_text(match, blow));
  }
  const Recipient* recipient = recipient_in(preview, id);
  if (recipient != nullptr && !recipient->statuses.empty()) parts.push_back("gains " + joined(recipient->statuses));
  const bool tells_hp = match.has_rounds() && std::ranges::count(preview.blows, id, &Blow::target) > 0;
  const std::string text =
      joined({joined(parts, "; "), tells_hp ? "HP " + hp_text(*entity, recipient) : "", fate_text(*entity, recipient)});
  if (text.empty()) return {};
  return {label_of(match, *entity) + ": " + text + '.', tone_for(match, preview, *entity)};
}

std::vector<Sentence> forecast_of(const Match& match, const Preview& preview) {
  std::vector<int> ids{preview.action.target.value_or(0)};
  const auto add = [&](int id) {
    if (std::ranges::count(ids, id) == 0) ids.push_back(id);
  };
  // Harm to one's own side must not be what a long list leaves out.
  for (const Blow& blow : preview.blows) {
    const Entity* victim = find_entity(match.state, blow.target);
    if (victim != nullptr && victim->team == match.state.team && harms(blow)) add(blow.target);
  }
  for (const Blow& blow : preview.blows) add(blow.target);
  for (const Recipient& recipient : preview.recipients) add(recipient.id);
  std::vector<Sentence> lines = lines_for(match, preview, ids);
  if (lines.size() > most_recipients_told) {
    const std::size_t more = lines.size() - most_recipients_told + 1;
    lines.resize(most_recipients_told);
    lines.back() = {fmt::format("And {} more.", more)};
  }
  if (preview.delayed) lines.push_back({"It takes effect later, and things may change until then."});
  if (preview.uncertain && !lines.empty()) lines.push_back({"The result may differ."});
  return lines;
}

std::optional<Outlook> outlook_for(const Match& match, const Preview& preview, int id) {
  const Entity* entity = find_entity(match.state, id);
  const Recipient* recipient = recipient_in(preview, id);
  if (entity == nullptr || recipient == nullptr) return {};
  std::vector<std::string> parts;
  for (const Blow& blow : preview.blows) {
    if (blow.target != id) continue;
    parts.push_back((harms(blow) ? "-" : "+") + range_text(blow.least, blow.most));
    if (blow.hit.value_or(100) < 100) parts.push_back(fmt::format("{}%", blow.hit.value_or(0)));
  }
  parts.push_back(fate_text(*entity, recipient));
  for (const std::string& status : recipient->statuses) parts.push_back('+' + capitalised(status));
  return Outlook{recipient->least_hp, recipient->most_hp, {joined(parts, " "), tone_for(match, preview, *entity)}};
}

Combatant combatant_in(const Match& match, const Preview& preview, const Entity& actor) {
  const Recipient* recipient = recipient_in(preview, actor.id);
  Combatant side{.hp = hp_text(actor, recipient)};
  if (!fate_text(actor, recipient).empty()) side.fate = recipient->most_hp > 0 ? "may fall" : "falls";
  const int target = preview.action.target.value_or(0);
  const int other = actor.id == target ? preview.action.actor.value_or(match.my_actor()->id) : target;
  std::vector<std::string> amounts;
  for (const Blow& blow : preview.blows) {
    if (blow.by != actor.id || blow.target != other || !harms(blow)) continue;
    amounts.push_back(range_text(blow.least, blow.most));
    if (amounts.size() > 1) continue;
    side.hit = fmt::format("{}%", blow.hit.value_or(100));
    side.critical = fmt::format("{}%", blow.critical);
  }
  side.damage = joined(amounts, "+");
  return side;
}

std::string gist_of(const std::vector<Preview>& previews) {
  std::optional<Blow> all;
  for (const Preview& preview : previews) {
    for (const Blow& blow : preview.blows) {
      if (!all) all = blow;
      if (blow.effect != all->effect || blow.source != all->source) continue;
      all->least = std::min(all->least, blow.least);
      all->most = std::max(all->most, blow.most);
    }
  }
  return all ? amount_text(*all) : "";
}

}  // namespace fray::client::ui::detail
