export const EXAMPLE = `Dear Ms Okafor,

Thank you for you're letter, which I recieved on monday. I have been intrested in marine biology since I was a child, and an summer at the the research station would mean a great deal to me.

My teachers says that I am careful and pateint. Last year our class surveyed the rock pools near our school , and we found more species then anyone had expected. However I still have a lot to learn.

I look forward to hear from you.

Yours sincerely,
Tereza Nováková
`;
