//! What the recorder and the debugger are shown of an arena.

use braingraph::crowd::Agent;
use braingraph::recording::{CrowdView, Details, LoneView, Role, Scene, Tour};

use crate::arena::{ActorId, Arena, Minds, Stage, World};
use crate::game::{Kind, Zone};

/// The id of the one lone brain.
pub const DIRECTOR: &str = "director";
/// How much of the floor is drawn.
const VIEW: f32 = 40.0;

/// Lends the actors, the director and a picture of the floor.
pub fn show(Arena { world, minds }: &mut Arena, game: &mut Tour<'_>) {
    game.crowd(
        CrowdView::new(&mut minds.crowd, world)
            .signals()
            .names(|_, agent| format!("{} {}", agent.kind(), agent.body().index()))
            .details(describe),
    );
    if let Some(director) = &mut minds.director {
        let (params, stage) = (&mut minds.director_params, &mut Stage::new(world));
        let view = LoneView::new(DIRECTOR, director, params, stage);
        game.lone(view.details(|stage, details| details.add("enemies", stage.board.enemies)));
    }
    game.scene(|scene| draw(world, minds, scene));
}

fn describe(world: &World, agent: Agent<'_, World>, details: &mut Details) {
    let actor = &world[agent.body()];
    details.add("body", format_args!("{:?}", actor.body.stance()));
    details.add(
        "health",
        format_args!("{:.0}%", actor.body.health() * 100.0),
    );
    let (at, facing) = (actor.motion.position, actor.motion.facing);
    details.add(
        "place",
        format_args!("{:.1}, {:.1}, facing {facing:?}", at.x, at.y),
    );
    if let Some(target) = world.target_of(agent.body()) {
        details.add(
            "target",
            format_args!("{:.2} m away", actor.distance_to(target)),
        );
    }
    if world.tokens.holders().any(|holder| holder == agent.body()) {
        details.add("attack token", "held");
    }
    for cast in actor.casting.casts() {
        details.add(
            "ability",
            format_args!("{:?}: {:?}", cast.ability, cast.timing()),
        );
    }
}

/// A floor that is too long to show whole is shown around the selected actor, or else the hero.
fn draw(world: &World, minds: &Minds, scene: &mut Scene) {
    let actor = |agent: &str| world.ids().find(|&id| minds.agent(id).to_string() == agent);
    let selected = scene.selected().and_then(actor);
    let centre = world[selected.unwrap_or(ActorId::HERO)].motion.position.x;
    let width = world.terrain.width.min(VIEW);
    let left = (centre - width / 2.0).clamp(0.0, world.terrain.width - width);
    scene.bounds([left - 1.0, -1.0], [width + 2.0, 7.0]);

    scene.rect(Role::Wall, [left, -0.3], [width, 0.3]);
    for wall in &world.terrain.walls {
        scene.rect(Role::Wall, [wall.x - 0.15, 0.0], [0.3, wall.height]);
    }
    for id in world.ids() {
        let (actor, agent) = (&world[id], minds.agent(id));
        let (at, sign) = (actor.motion.position, actor.motion.facing.sign());
        if !(left..=left + width).contains(&at.x) {
            continue;
        }
        if !actor.body.is_alive() {
            scene
                .rect(Role::Marker, [at.x - 0.5, at.y], [1.0, 0.2])
                .agent(agent);
            continue;
        }
        if selected == Some(id) {
            let zones = [
                ("vision", actor.senses.vision),
                ("chase", Some(actor.senses.chase)),
            ];
            for (name, zone) in zones {
                let Some(Zone { ahead, behind }) = zone else {
                    continue;
                };
                let x = at.x - if sign > 0.0 { behind } else { ahead };
                let size = [ahead + behind, Zone::HEIGHT];
                scene
                    .rect(Role::Zone, [x, at.y], size)
                    .agent(agent)
                    .label(name);
            }
        }
        let radius = if actor.kind == Kind::Boss { 0.9 } else { 0.5 };
        let y = at.y + radius;
        scene
            .circle(Role::Body, [at.x, y], radius)
            .agent(agent)
            .label(actor.kind.name());
        scene
            .line(Role::Marker, [at.x, y], [at.x + sign * radius * 1.6, y])
            .agent(agent);
    }
}
