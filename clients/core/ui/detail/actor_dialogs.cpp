#include <algorithm>

#include <fmt/format.h>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/dialogs.hpp"

namespace fray::client::ui::detail {
namespace {

using protocol::Entity;

constexpr std::size_t longest_brief_option = 50;

std::string purse_text(const Entity& actor, const protocol::Prompt& prompt) {
  std::vector<protocol::Quantity> purse;
  for (const protocol::Quantity& held : actor.resources) {
    const auto is_asked = [&](const protocol::Option& option) {
      return std::ranges::count(option.price, held.name, &protocol::Quantity::name) > 0;
    };
    if (std::ranges::any_of(prompt.options, is_asked)) purse.push_back(held);
  }
  return purse.empty() ? "" : "You have " + price_text(purse) + '.';
}

// Null if there is nothing to choose.
const Entity* prompted_actor(const Play& play) {
  if (const Entity* bound = play.match().must_answer_for()) return bound;
  return play.actor() != nullptr && !play.actor()->prompts.empty() ? play.actor() : nullptr;
}

void describe_candidate(Row& row, const Entity& candidate) {
  std::vector<std::string> facts{fmt::format("{}/{} HP", candidate.hp, candidate.max_hp)};
  for (const protocol::Status& status : candidate.statuses) facts.push_back(label_of(status).text);
  std::vector<std::string> skills;
  skills.reserve(candidate.skills.size());
  for (const protocol::Ability& skill : candidate.skills) skills.push_back(capitalised(skill.title));
  row.value = joined(facts);
  row.description = joined({candidate.description, skills.empty() ? "" : "Skills: " + joined(skills) + '.'}, " ");
}

// Its rows have no keys, since it opens by itself while the player may still be pressing others.
void fill_prompt(Form& form, Play& play) {
  const Entity& actor = *prompted_actor(play);
  const protocol::Prompt& prompt = actor.prompts.front();
  form.menu.kind = Menu::Kind::prompt;
  form.menu.title = {capitalised(prompt.title)};
  if (!actor.alive)
    form.say(joined({play.session.feed.fatal_blow(), label_of(play.match(), actor) + " has fallen."}, " "), Tone::bad);
  form.say(prompt.description);
  form.say(purse_text(actor, prompt), Tone::notice);
  // Options are easier to compare with their descriptions beside them.
  const bool is_brief = std::ranges::all_of(prompt.options, [](const protocol::Option& option) {
    return option.price.empty() && option.title.size() + option.description.size() <= longest_brief_option;
  });
  for (int number = 0; number < std::ssize(prompt.options); ++number) {
    const protocol::Option& option = prompt.options[number];
    Row& row = form.button(capitalised(option.title), [&play, &actor, number, stays_open = prompt.shop] {
      play.session.command(done_by(play.match(), actor, {.kind = "choose", .option = number}));
      if (!stays_open) play.pages.close();
    });
    row.value = price_text(option.price);
    row.description = option.description;
    if (is_brief) std::swap(row.value, row.description);
    row.enabled = can_afford(actor, option.price);
    if (prompt.required && play.match().is_my_turn())
      row.enabled = std::ranges::count(play.match().state.legal, number, &protocol::Action::option) > 0;
    if (const Entity* candidate = find_entity(play.match().state, option.actor)) describe_candidate(row, *candidate);
  }
  const char* const putting_off = prompt.required ? "look around" : "decide later";
  form.on(key::escape, prompt.shop ? "leave" : putting_off, [&play] { play.pages.close(); });
}

std::string numbers_text(const std::vector<protocol::Quantity>& quantities) {
  std::vector<std::string> parts;
  parts.reserve(quantities.size());
  for (const protocol::Quantity& it : quantities) {
    parts.push_back(fmt::format("{} {}{}", capitalised(it.title), it.value, it.max ? fmt::format("/{}", *it.max) : ""));
  }
  return joined(parts);
}

void add_variables(Form& form, const char* heading, const std::vector<protocol::Variable>& variables) {
  if (!labels_of(variables).empty()) form.heading(heading);
  for (const protocol::Variable& variable : variables) {
    if (std::string label = label_of(variable); !label.empty())
      form.button(std::move(label), {}).description = variable.description;
  }
}

}  // namespace

Page sheet_page(Play& play) {
  return [&play](Form& form) {
    const Entity* pointed = play.has_cursor() ? living_actor_at(play.match().state, play.cursor) : nullptr;
    const Entity* actor = pointed != nullptr ? pointed : play.subject();
    if (actor == nullptr) return form.say("Nobody is in sight.");
    const std::string label = label_of(play.match(), *actor);
    form.menu.title = {label == capitalised(actor->title) ? label : label + ", " + actor->title};
    form.say(actor->description);
    form.say(joined({fmt::format("HP {}/{}, Speed {}", actor->hp, actor->max_hp, actor->speed),
                     numbers_text(actor->resources), numbers_text(actor->stats)}),
             Tone::notice);
    if (!actor->skills.empty()) form.heading("Skills");
    for (int slot = 0; slot < std::ssize(actor->skills); ++slot) {
      const protocol::Ability& skill = actor->skills[slot];
      const Handler cast = [&play, slot, id = actor->id] {
        play.pages.close();
        if (play.actor() != nullptr && play.actor()->id != id) return play.click_slot(id, slot);
        play.use(slot);
      };
      Row& row = form.button(capitalised(skill.title), cast, slot < std::ssize(skill_keys) ? skill_keys[slot] : 0);
      row.value = price_text(skill.price);
      row.description = description_of(skill, play.match().has_map());
    }
    add_variables(form, "Notes", actor->variables);
    add_variables(form, "This battle", play.match().state.variables);
    if (!actor->statuses.empty()) form.heading("Statuses");
    for (const protocol::Status& status : actor->statuses)
      form.button(label_of(status).text, {}).description = status.description;
  };
}

void open_prompt(Play& play) {
  const auto has_prompt = [&play] { return prompted_actor(play) != nullptr; };
  if (!has_prompt()) return play.session.refuse("there is nothing to choose");
  play.pages.open([&play](Form& form) { fill_prompt(form, play); }, has_prompt);
}

}  // namespace fray::client::ui::detail
