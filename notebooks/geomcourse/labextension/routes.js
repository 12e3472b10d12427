// Short ways through the course. A route is its goals, and every chapter that they build on.

export const ROUTES = [
  { name: "The whole course", aim: "Every chapter, in order." },
  {
    name: "Making a game",
    aim: "Find collisions, push shapes apart, cast rays and bounce a ball.",
    goals: [20],
  },
  {
    name: "For contests",
    aim: "Segments, circles, point in polygon, exact arithmetic and convex hulls.",
    goals: [4, 7, 8, 12, 18],
  },
  {
    name: "In a hurry",
    aim: "Whether two segments meet, and whether a point is in a polygon.",
    goals: [4, 8],
  },
];

const CHOICE = "geomcourse-route";

/** The route that the learner last chose in this browser. */
export const chosenRoute = () =>
  ROUTES.find(({ name }) => name === localStorage.getItem(CHOICE)) ?? ROUTES[0];

export const chooseRoute = ({ name }) => localStorage.setItem(CHOICE, name);

/** The route's chapters, in order. Each of `chapters` has a `number`, and `buildsOn` a list of them. */
export function chaptersOn({ goals = null }, chapters) {
  if (!goals) return chapters;
  const needed = new Set(goals);
  // A set's loop also visits what is added on the way.
  for (const number of needed)
    for (const earlier of chapters.find((chapter) => chapter.number === number)?.buildsOn ?? [])
      needed.add(earlier);
  return chapters.filter(({ number }) => needed.has(number));
}
