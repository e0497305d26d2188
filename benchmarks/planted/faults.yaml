# Each expansion's faults: the kinds that would name one, and what the finding must be about.
stalls:
  banker: [{kinds: [strong_card, dominant], about: [Banker]}, {kinds: [dead_card], about: [Trinket]}]
  bellows: [{kinds: [pair], about: [Forge, Bellows]}]
  twins: [{kinds: [dominant], about: [Bard, Minstrel]}]
  courier: [{kinds: [endless], about: [Courier, Clerk]}, {kinds: [seat], about: [B]}]
joust:
  lance: [{kinds: [strong_card], about: [Lance]}, {kinds: [dead_card], about: [Stumble]}]
  oil: [{kinds: [pair], about: [Oil, Torch]}]
  mirror: [{kinds: [endless], about: [Mirror]}, {kinds: [seat], about: [A]}]
  tonic: [{kinds: [no_choice], about: ["yes"]}]
picnic:
  truffle: [{kinds: [strong_card], about: [Truffle]}, {kinds: [dead_card], about: [Wasp]}]
  cream: [{kinds: [pair], about: [Berries, Cream]}]
  host: [{kinds: [seat], about: [C]}]
  seconds: [{kinds: [runaway], about: []}]
caravan:
  shortcut: [{kinds: [no_choice, dominant], about: [ride]}]
  tailwind: [{kinds: [runaway], about: []}]
  oasis: [{kinds: [endless], about: [rest]}, {kinds: [seat], about: [B]}]
  toll: [{kinds: [no_choice], about: [haggle]}]
