/** The grades of a finished game, which come one by one and outlast a Cancel. */

import { useState } from "preact/hooks";
import type { GameRecord, GradedTurn, Seat, Table } from "../engine/protocol";
import { useWork, type Work } from "../ui/work";

export interface Study {
  table: Table;
  record: GameRecord;
  seat: Seat;
  /** For each side, those of its first turns. */
  grades: [GradedTurn[], GradedTurn[]];
  luck: [number, number] | null;
}

interface Grading {
  study: Study | null;
  work: Work;
  /** Shows `study` in place of any other, and works out what it still lacks. */
  takeUp(study: Study): void;
}

export function isWhole({ record, seat, grades, luck }: Study): boolean {
  return grades[seat].length === record.sides[seat].length && luck !== null;
}

export function useGrading(): Grading {
  const work = useWork();
  const [study, setStudy] = useState<Study | null>(null);

  async function complete(start: Study): Promise<void> {
    const [save, side] = [start.table.save, start.seat];
    let known = start;
    await work.engine.call("grade", { save, side, graded: known.grades[side].length }, (grade) => {
      const grades: Study["grades"] = [...known.grades];
      grades[side] = [...grades[side], grade];
      known = { ...known, grades };
      setStudy(known);
    });
    if (!known.luck) setStudy({ ...known, luck: await work.engine.call("luck", { save }) });
  }

  function takeUp(next: Study): void {
    work.cancel();
    setStudy(next);
    if (!isWhole(next)) work.attempt(() => complete(next));
  }

  return { study, work, takeUp };
}
