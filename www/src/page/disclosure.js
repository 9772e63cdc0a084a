// Which of a user's columns and features go into a link or an embed. A column goes in if its box is
// ticked, and a box that the user has not set is ticked only while the figure shows its values.

import { showsTruth } from "../scene/settings.js";
import { getTruthName } from "../views/data/columns.js";
import { isLabelled } from "../views/data/view-model.js";

/**
 * @import { Scene } from "../scene/fields.js"
 * @import { SceneGraph } from "../scene/saved.js"
 * @typedef {{ name: string, roles: string[], isIncluded: boolean }} ColumnStatus
 */

/** The views that label and colour the nodes, whatever the model. */
const NODE_VIEWS = ["network", "map", "simplex"];

/**
 * @param {SceneGraph} graph
 * @param {Scene} scene
 * @returns {{ role: string, name: string | null | undefined, isVisible: boolean }[]}
 */
function listRoles(graph, scene) {
  const hasView = (/** @type {string[]} */ views) =>
    views.some((view) => scene.views.includes(view));
  const truth = getTruthName(graph);
  const isTruthListed = showsTruth(scene) && hasView(["table"]);
  return [
    {
      role: "names",
      name: graph.report?.names,
      isVisible: hasView(["groups", "table"]) || (isLabelled(scene) && hasView(NODE_VIEWS)),
    },
    {
      role: "colours",
      name: scene.colourBy,
      isVisible: hasView(NODE_VIEWS) && (scene.colourBy !== truth || showsTruth(scene)),
    },
    { role: "truth", name: truth, isVisible: isTruthListed },
    { role: "truth", name: graph.planted && "mixed", isVisible: isTruthListed },
  ];
}

/** The choices made in one dialog, for one graph. */
export class Disclosure {
  /** @type {Map<string, boolean>} The boxes that the user has set, by column name. */
  columnChoices = new Map();
  /** Features hold their columns' values, and no view shows them node by node. */
  includesFeatures = false;

  /** @param {SceneGraph} graph With all its columns. */
  constructor(graph) {
    this.graph = graph;
  }

  /**
   * @param {Scene} scene
   * @returns {ColumnStatus[]}
   */
  listColumns(scene) {
    const allRoles = listRoles(this.graph, scene);
    return Object.keys(this.graph.attributes ?? {}).map((name) => {
      const roles = allRoles.filter((role) => role.name === name);
      const isIncluded = this.columnChoices.get(name) ?? roles.some(({ isVisible }) => isVisible);
      return { name, roles: roles.map(({ role }) => role), isIncluded };
    });
  }

  /**
   * The graph and scene to publish. Neither holds the name or the values of an excluded column.
   * @param {Scene} scene
   * @returns {{ graph: SceneGraph, scene: Scene }}
   */
  redact(scene) {
    const { ids, edges, directed, weights, modes, attributes = {}, report, planted } = this.graph;
    const names = this.listColumns(scene).flatMap(({ name, isIncluded }) =>
      isIncluded ? name : [],
    );
    const ifIncluded = (/** @type {string | null | undefined} */ name) =>
      names.find((included) => included === name) ?? null;
    const truth = ifIncluded(getTruthName(this.graph));
    const features = this.includesFeatures ? this.graph.features : undefined;
    const lacksFeatures = Boolean(this.graph.features) && !features;
    return {
      graph: {
        ...{ ids, edges, directed, weights, modes, features },
        attributes: Object.fromEntries(names.map((name) => [name, attributes[name]])),
        report: { names: ifIncluded(report?.names), truth },
        planted: truth ? planted : undefined,
      },
      scene: {
        ...scene,
        // Reading options name columns, and a graph that is carried is not read again.
        read: "",
        colourBy: ifIncluded(scene.colourBy) ?? "",
        ...(lacksFeatures && {
          start: scene.start === "features" ? "auto" : scene.start,
          compare: scene.compare.replace("start=features", "start=auto"),
        }),
      },
    };
  }
}
