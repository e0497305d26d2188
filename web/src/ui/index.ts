export * from "./controls";
export * from "./feedback";
export * from "./layout";
export * from "./Problems";
export * from "./words";
