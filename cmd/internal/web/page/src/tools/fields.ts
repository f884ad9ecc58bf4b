// The fields of the tools' forms.

import { type Child, h, select } from "../dom";
import type { Library } from "../library";
import { field, type Offer } from "../screens/frame";
import { optionsOf, type Source, sourceChooser, sourcesOf } from "../sources";
import { type Choices, choicesFor } from "./choices";

type TextKey = "seat" | "card" | "points" | "agent" | "effort" | "seed";

export class Fields {
  readonly choices: Choices;
  private readonly scenarios: Source[];
  private readonly armies: Source[];

  /** Changed is called when a choice may have changed the other fields. */
  constructor(
    offer: Offer,
    library: Library,
    private readonly changed: () => void,
  ) {
    this.choices = choicesFor(offer.name);
    this.scenarios = sourcesOf("scenarios", offer, library);
    this.armies = sourcesOf("armies", offer, library);
    this.choices.scenario ??= this.scenarios[0];
    this.choices.army ??= this.armies[0];
  }

  /** The scenario and its armies, as a request has them. */
  get table(): object {
    const { scenario, armies } = this.choices;
    return { scenario, armies: armies.includes(undefined) ? [] : armies };
  }

  private sources(label: string, list: Source[], chosen: Source | undefined, set: (to?: Source) => void, none = "") {
    const same = ({ name, text }: Source) => name === chosen?.name && text === chosen.text;
    if (chosen && !list.some(same)) list.push(chosen);
    const options = optionsOf(list);
    if (none) options.unshift(["-1", none]);
    const choose = (to?: Source) => {
      set(to);
      this.changed();
    };
    return field(
      label,
      select(label, options, String(list.findIndex(same)), (i) => choose(list[Number(i)])),
      sourceChooser("File…", choose),
    );
  }

  scenario(): Child {
    const { choices } = this;
    return this.sources("Scenario", this.scenarios, choices.scenario, (scenario) =>
      Object.assign(choices, { scenario }),
    );
  }

  /** Armies replace the scenario's as a pair. */
  bothArmies(): Child {
    const { armies } = this.choices;
    const set = (seat: number) => (army?: Source) => {
      armies[seat] = army;
      armies[1 - seat] = army && (armies[1 - seat] ?? this.armies.find(({ name }) => name !== army.name) ?? army);
    };
    return ["Blue army", "Red army"].map((label, seat) =>
      this.sources(label, this.armies, armies[seat], set(seat), "As the scenario says"),
    );
  }

  armyAndEnemy(): Child {
    const { choices } = this;
    const setArmy = (army?: Source) => Object.assign(choices, { army, card: "" });
    const setEnemy = (against?: Source) => Object.assign(choices, { against });
    return [
      this.sources("Army", this.armies, choices.army, setArmy),
      this.sources("Against", this.armies, choices.against, setEnemy, "The scenario's armies"),
    ];
  }

  side(label: string): Child {
    return this.list(label, "seat", [
      ["", "Both sides"],
      ["0", "Blue"],
      ["1", "Red"],
    ]);
  }

  list(label: string, key: TextKey, options: [string, string][], shown = this.choices[key]): Child {
    return field(
      label,
      select(label, options, shown, (value) => Object.assign(this.choices, { [key]: value })),
    );
  }

  text(label: string, key: TextKey, placeholder: string, inputmode = "text"): Child {
    const input: HTMLInputElement = h("input", {
      name: label,
      "aria-label": label,
      value: this.choices[key],
      placeholder,
      inputmode,
      autocomplete: "off",
      oninput: () => Object.assign(this.choices, { [key]: input.value.trim() }),
    });
    return field(label, input);
  }

  wholeUnits(): Child {
    const box: HTMLInputElement = h("input", {
      type: "checkbox",
      checked: this.choices.wholeUnits,
      onchange: () => Object.assign(this.choices, { wholeUnits: box.checked }),
    });
    return h("label.check", {}, box, " Only units as the army has them");
  }
}
