// The actions that change how this till connects to its server.
export type ConnectionAction =
  "sign-in" | "change-server" | "pair" | "follow" | "authorise" | "take-over" | "move" | "sign-out" | "leave-demo";
