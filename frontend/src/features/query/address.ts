import { useEffect, useState } from "preact/hooks";
import { currentAddress, currentState, pushAddress, setQuery } from "../../ui/address";
import { type Question, readQuestion, writeQuestion } from "./view";

/** Servers and proxies commonly refuse a longer request line. */
const MAX_ADDRESS_LENGTH = 8000;

export function fitsInAddress(question: Question): boolean {
  return writeQuestion(question, location.search).length <= MAX_ADDRESS_LENGTH;
}

/** The question in the address. A new query is a step that Back undoes; a new view is not. */
export function useQuestion(): [Question, (question: Question) => void] {
  const read = (): Question => currentState().question ?? readQuestion(location.search);
  const [question, setQuestion] = useState(read);
  useEffect(() => {
    const follow = () => setQuestion(read());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  function choose(next: Question): void {
    const address = currentAddress();
    address.search = writeQuestion(fitsInAddress(next) ? next : readQuestion(""), address.search);
    if (next.query !== question.query) pushAddress(address, { question: next });
    else setQuery(address.search, { question: next });
    setQuestion(next);
  }
  return [question, choose];
}
