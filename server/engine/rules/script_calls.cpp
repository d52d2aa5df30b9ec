#include "fray/engine/rules/script_calls.hpp"

#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/rules/variables.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

struct RequestRunner {
  void operator()(const AddressedEvent& told) const { world.step.events.push_back(told); }

  void operator()(const request::Assign& it) const { assign(world, it.owner, it.serial, it.variable); }

  void operator()(const request::Affect& affect) const {
    Use one{.source = use.source, .aim = affect.aim, .occasion = use.occasion, .stand_in = use.stand_in};
    if (affect.by != EntityId::none) one.source = {use.source.cause, affect.by, use.source.what};
    // In a victory script the target does it to itself. A scenario's trigger is nobody's doing.
    if (one.user() == EntityId::none && role == Role::victory) one.source.by = affect.target;
    if (affect.item) one.occasion.item = *affect.item;
    std::optional<Entity> none;
    Entity& user = one.user() != EntityId::none ? world.get(one.user()) : none.emplace(nobody());
    Entity& target = affect.target == EntityId::none ? user : world.get(affect.target);
    const bool is_out_of_reach = target.in_reserve() && affect.effect->reach() < Reach::place;
    if (is_out_of_reach && !affect.effect->reaches_the_reserve()) return;
    one.origin = none ? affect.aim : user.box().closest_to(affect.aim);
    note_affected(world, user, target);
    world.effort() += effort_of::object_turn;
    affect.effect->apply({world, user, target, one, affect.aim, no_part});
  }

  World& world;
  const Use& use;
  Role role;
};

bool has_secrets(const World& world) {
  return world.has_fog() || !world.pack().variables.empty() || !world.pack().zones.empty();
}

// `roller` is made from a copy of the draws, which counts only if the script succeeds.
ScriptResult call_script(World& world, const Script& script, Role role, const Use& use,
                         std::span<const Variable> arguments = {}) {
  Entity* self = world.find(use.user());
  std::int64_t& lasting_draws = self != nullptr ? self->draws : world.draws;
  std::int64_t draws = lasting_draws;
  const ScriptCall call{.role = role,
                        .world = &world,
                        .effort = &world.effort(),
                        .self = self,
                        .use = &use,
                        .arguments = arguments,
                        .roller = {world.setup.key, self != nullptr ? world.stream_of(self->id) : stream::match, draws,
                                   world.step.steering},
                        .budget = limits::script_work,
                        .team = world.acting.seat ? std::optional(world.team_of(*world.acting.seat)) : std::nullopt};
  ScriptResult result = run_within(script, call, world.usage.scripts, world.step.meter);
  world.effort() += world.effort_of_script(result.work);
  for (std::string& line : result.printed) add_printed(world.step.meter.printed, std::move(line));

  // How far a script got before its budget ran out depends on the machine, so it may have read anything.
  if (world.setup.rules().records_facts && world.usage.scripts.is_exhausted)
    result.read_the_unseen = has_secrets(world);
  ActionNotes& action = world.step.action;
  action.touched_unseen |= result.read_the_unseen;
  if (result.error) {
    const Cause cause = use.source.cause;
    const bool is_commanded = cause == Cause::skill || cause == Cause::item || cause == Cause::choice;
    action.own_script_failed |= is_commanded;
    report_failure(world, script, *result.error);
    return {};
  }
  lasting_draws = draws;
  // It is too late to refuse the action, so the script does nothing, and says why.
  if (result.refusal && self != nullptr && !result.refusal->empty())
    world.emit(event::Custom{"refused", {{"text", *result.refusal}}}, self->seen_by & only(self->team));
  for (const Request& request : result.requests) std::visit(RequestRunner{world, use, role}, request);
  return result;
}

// Changes nothing. It gives no refusal that rests on the dice or on what the user's team cannot see.
ScriptResult ask_beforehand(const World& world, Effort& effort, const Script& script, Role role, const Use& use,
                            std::span<const Variable> arguments) {
  const Entity& self = world.get(use.user());
  const DiceKey no_key{};
  std::int64_t draws = 0;
  ScriptResult result = script.run({.role = role,
                                    .world = &world,
                                    .effort = &effort,
                                    .self = &self,
                                    .use = &use,
                                    .arguments = arguments,
                                    .roller = {no_key, self.id, draws},
                                    .budget = limits::condition_work,
                                    .team = self.team,
                                    .is_question = true});
  effort += world.effort_of_script(result.work);
  if (role == Role::effect && (draws > 0 || result.read_the_unseen)) result.refusal.reset();
  return result;
}

// `otherwise` is for a script that gave no sentence.
Refusal refusal_of(ScriptResult result, std::string_view otherwise) {
  std::string text = result.refusal.value_or("");
  if (text.empty()) text = otherwise;
  auto kept = std::make_shared<const ScriptRefusal>(
      ScriptRefusal{std::move(text), std::move(result.error), std::move(result.printed)});
  return {RefusalCode::illegal_action, kept->text, kept};
}

class RunScript final : public Effect {
 public:
  explicit RunScript(EffectFields& fields)
      : script_(fields.script("script")),
        arguments_(fields.has("args") ? fields.variables("args") : Variables()),
        worth_(fields.number_or("worth", -limits::hp, limits::hp, 1)) {}

  void apply(const Impact& impact) const override {
    Use use = impact.use;
    use.aim = impact.aim;
    call_script(impact.world, *script_, Role::effect, use, arguments_);
  }

  std::int64_t worth(const PlannedImpact& plan) const override {
    if (!plan.in_combat) return 0;
    return plan.world.heeds_hints(plan.user) ? worth_ : 1;
  }
  Verdict refusal(const World& world, Effort& effort, const Use& use) const override {
    if (!script_->may_refuse) return {};
    ScriptResult result = ask_beforehand(world, effort, *script_, Role::effect, use, arguments_);
    if (!result.refusal) return {};
    return refusal_of(std::move(result), usual_refusal);
  }

  Reach reach() const override { return Reach::place; }
  bool is_scripted() const override { return true; }

 private:
  const Script* script_;
  Variables arguments_;
  int worth_;
};

}  // namespace

std::unique_ptr<Effect> effects::script(EffectFields& fields) { return std::make_unique<RunScript>(fields); }

std::variant<Action, Ai> ask_ai_script(World& world, Entity& entity) {
  const ScriptResult result =
      call_script(world, *entity.actor().kind->ai_script, Role::ai, on_self(entity, Cause::hook));
  if (const Action* action = std::get_if<Action>(&result.answer)) return *action;
  const Ai* ai = std::get_if<Ai>(&result.answer);
  return ai != nullptr && entity.alive() ? *ai : Ai::idle;
}

void ask_victory_script(World& world) {
  const Script* script = world.scenario().victory_script;
  if (script == nullptr || world.scripted_outcome) return;
  world.usage = {};
  const ScriptResult result = call_script(world, *script, Role::victory, {.source = {.cause = Cause::hook}});
  if (const Decision* decision = std::get_if<Decision>(&result.answer))
    world.scripted_outcome = {decision->winner, Ending::script};
}

void report_failure(World& world, const Script& script, std::string error) {
  // Under fog it might tell of an unseen monster, so only recordings and the log have it.
  world.emit(event::ScriptFailed{&script}, 0);
  std::vector<std::string>& errors = world.step.meter.script_errors;
  if (std::ranges::count(errors, error) == 0) errors.push_back(std::move(error));
}

Verdict ask_condition_script(const World& world, Effort& effort, const Condition& condition, const Use& use) {
  ScriptResult result = ask_beforehand(world, effort, *condition.script, Role::condition, use, condition.arguments);
  if (!result.error && !result.refusal) return {};
  const std::string_view otherwise = result.error ? refusal_of_failed_script : std::string_view(condition.refusal);
  return refusal_of(std::move(result), otherwise);
}

}  // namespace fray::engine
