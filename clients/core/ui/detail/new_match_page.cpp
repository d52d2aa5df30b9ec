#include <algorithm>

#include "fray/client/ui/detail/lobby.hpp"

namespace fray::client::ui::detail {
namespace {

namespace request = protocol::request;

struct TurnTime {
  const char* label;
  std::chrono::milliseconds time;
};

constexpr auto turn_times = std::to_array<TurnTime>({
    {"the scenario's", {}},
    {"15 seconds", std::chrono::seconds(15)},
    {"30 seconds", std::chrono::seconds(30)},
    {"60 seconds", std::chrono::seconds(60)},
    {"5 minutes", std::chrono::minutes(5)},
    {"1 hour", std::chrono::hours(1)},
    {"12 hours", std::chrono::hours(12)},
    {"1 day", std::chrono::days(1)},
    {"3 days", std::chrono::days(3)},
    {"7 days", std::chrono::days(7)},
    {"14 days", std::chrono::days(14)},
});

struct BotSkill {
  std::string_view label;
  // Empty for the server's choice.
  std::string_view kind;
};

constexpr auto bot_skills = std::to_array<BotSkill>(
    {{"usual", ""}, {"easy", "basic"}, {"fair", "quick"}, {"strong", "search"}, {"strongest", "deep"}});

struct Terms {
  int hero = 0;
  int bots = 0;
  int bot_skill = 0;
  int is_public = 0;
  int timer = 0;
};

request::Create request_for(const protocol::ScenarioInfo& scenario, const Terms& terms) {
  request::Create create{.scenario = scenario.name, .is_public = terms.is_public != 0, .bots = terms.bots};
  if (terms.bot_skill > 0) create.bot_kind = bot_skills.at(terms.bot_skill).kind;
  if (terms.timer > 0)
    create.timer = protocol::Timer{.turn_ms = static_cast<int>(turn_times.at(terms.timer).time.count())};
  return create;
}

void add_terms(Form& form, const protocol::ScenarioInfo& scenario, Terms& terms) {
  std::vector<std::string> bots{"none"};
  for (int count = 1; count < scenario.seats; ++count) bots.push_back(std::to_string(count));
  std::vector<std::string> timers;
  timers.reserve(turn_times.size());
  for (const TurnTime& one : turn_times) timers.emplace_back(one.label);
  form.choice("Bots", bots, terms.bots).description = "They take the last seats.";
  form.choice("Who may join", {"those with the code", "anyone"}, terms.is_public).description =
      "A match for anyone is listed among the public ones.";
  form.choice("Turn timer", timers, terms.timer).description = "What happens when it runs out is up to the scenario.";
  std::vector<std::string> skills;
  skills.reserve(bot_skills.size());
  for (const BotSkill& one : bot_skills) skills.emplace_back(one.label);
  form.choice("Bots' skill", skills, terms.bot_skill).description =
      "Also of one that stands in. In real time all are easy.";
}

// The choice after the last class leaves the seat its own actor.
std::optional<std::string> class_at(const protocol::ScenarioInfo& scenario, int chosen) {
  if (chosen >= std::ssize(scenario.classes)) return {};
  return scenario.classes[chosen].name;
}

}  // namespace

std::optional<std::string> pick_class(Form& form, const protocol::ScenarioInfo* scenario, int& chosen) {
  if (scenario == nullptr || scenario->classes.empty()) return {};
  const std::vector<protocol::ClassInfo>& classes = scenario->classes;
  std::vector<std::string> titles;
  titles.reserve(classes.size() + 1);
  for (const protocol::ClassInfo& one : classes) titles.push_back(capitalised(title_or(one.title, one.name)));
  titles.emplace_back("the seat's own");
  form.choice("Class", titles, chosen).description =
      chosen < std::ssize(classes) ? classes[chosen].description : "Whoever the scenario has put there.";
  return class_at(*scenario, chosen);
}

int place_of_class(const protocol::ScenarioInfo* scenario, const protocol::Entity* hero) {
  if (scenario == nullptr || hero == nullptr) return 0;
  const std::vector<protocol::ClassInfo>& classes = scenario->classes;
  return static_cast<int>(std::ranges::find(classes, hero->kind, &protocol::ClassInfo::name) - classes.begin());
}

Page new_match_page(Session& session, const protocol::ScenarioInfo& scenario) {
  return [&session, scenario, terms = Terms{}](Form& form) mutable {
    const auto hero = [&] { return class_at(scenario, terms.hero); };
    const Handler play = [&, hero] {
      session.ask(request_for(scenario, terms), [&session, name = hero()](const protocol::message::Ok& made) {
        session.enter(request::Join{made.match, name});
      });
    };
    const Handler watch = [&] {
      session.ask(request::Create{.scenario = scenario.name, .bots = scenario.seats},
                  [&session](const protocol::message::Ok& made) { session.enter(request::Spectate{made.match}); });
    };
    form.menu.title = {capitalised(scenario.title)};
    form.say(scenario.description);
    form.button("Create the match", play).description = "Makes a match on the terms below, and takes a seat.";
    pick_class(form, &scenario, terms.hero);
    if (scenario.seats > 1) {
      add_terms(form, scenario, terms);
      if (!session.can_return() && turn_times.at(terms.timer).time >= std::chrono::hours(1))
        form.say("A guest cannot come back after quitting. Connect with a name first.", Tone::bad);
      form.button(
              "Quick match", [&, hero] { session.enter(request::QuickMatch{scenario.name, hero()}); }, U'm')
          .description = "Plays with whoever else is waiting for this scenario.";
    }
    form.button("Watch bots play", watch, U'w').description = "Bots take every seat.";
  };
}

}  // namespace fray::client::ui::detail
