// The types that several modules of the playground or the viewer use. Each is described where it is defined.
type Boards = import("#page/data.js").Boards;
type MapScenery = import("#page/data.js").MapScenery;
type Picture = import("#page/data.js").Picture;
type Piece = import("#page/data.js").Piece;
type Replay = import("#page/data.js").Replay;
type Result = import("#page/data.js").Result;
type Scenery = import("#page/data.js").Scenery;
type Tray = import("#page/data.js").Tray;
type Frame = import("#page/marks.js").Frame;
type Pen = import("#page/marks.js").Pen;
type Stage = import("#page/marks.js").Stage;
type Search = import("#page/search.js").Search;
type Viewer = import("#page/viewer.js").Viewer;
type BoardEditor = import("./page/board-editor.js").BoardEditor;
type Tool = import("./page/board-editor.js").Tool;
type Place = import("./page/course/errors.js").Place;
type Mistake = import("./page/engine.js").Mistake;
type Progress = import("./page/engine.js").Progress;
type Puzzle = import("./page/engine.js").Puzzle;
type Reading = import("./page/engine.js").Reading;
type Source = import("./page/formats.js").Source;
type Work = import("./page/formats.js").Work;
type Game = import("./page/games/index.js").Game;
type Cell = import("./page/pad.js").Cell;
type Entry = import("./page/store.js").Entry;

// What the bundler reads as text.
declare module "*.py" { const text: string; export default text; }
declare module "*.txt" { const text: string; export default text; }
declare module "*.xsb" { const text: string; export default text; }
declare module "*.lay" { const text: string; export default text; }
declare module "*.map" { const text: string; export default text; }
declare module "*.json" { const text: string; export default text; }
declare module "*.scen" { const text: string; export default text; }
declare module "pyodide/pyodide.asm.mjs" { const create: any; export default create; }
