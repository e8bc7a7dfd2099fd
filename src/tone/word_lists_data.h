/*
 * word_lists_data.h
 *	  The words of the built-in lists.  Only word_lists.c includes this.
 *
 * The lists are model-labelled: a language model wrote them, and then read the expansions of every
 * lemma of WordNet 3.0 and of Open English Wordnet for what they missed.  Entries are folded, and
 * each ends with a comma.  The regular inflections of English ones need not be listed.
 */
#ifndef LEXSEM_TONE_WORD_LISTS_DATA_H
#define LEXSEM_TONE_WORD_LISTS_DATA_H

/* A word that has one of these anywhere in it is obscene, in any language. */
static const char *const obscene_roots[] = {"fuck",    "nigger", "faggot", "cocksuck",
											"asshole", "bitch",  "whore"};

/* Offensive in every sense. */
static const char english_obscene[] =
	"apeshit,arse,arsehole,ballock,batshit,blow job,blowjob,bollock,bollocks,bullshit,"
	"bullshitter,chickenshit,clit,cunt,cunty,dickhead,diddlyshit,dipshit,dogshit,dumbass,"
	"gobshite,hand job,handjob,horseshit,jack off,jacking off,jackshit,jerk off,jerking off,jism,"
	"jizz,piss,pisser,pisshead,shart,shat,shit,shitbag,shite,shitface,shitfaced,shithead,"
	"shithole,shithouse,shitkicker,shitless,shitlist,shitload,shitpost,shitposter,shitshow,"
	"shitstain,shitstorm,shitter,shittier,shittiest,shittiness,shitty,shitwork,shtup,slut,"
	"sluttish,sluttishness,slutty,titty,turd,twat,wank,wanker,whore,";

/* Vulgar words, of which many have a harmless sense too. */
static const char english_vulgar[] =
	"ass,asshat,asswipe,badass,ballsack,bastard,bastardisation,bastardise,bastardization,"
	"bastardize,bastardly,bastardy,bellend,bollix,boner,bonk,boob,booboisie,bugger,buggery,"
	"bukkake,bunghole,butthole,camgirl,chaturbate,cock,cocktease,cooch,crap,crapper,crappy,"
	"creampie,cumshot,dammit,damn,dick,dickwad,dildo,douchebag,fap,fart,gang bang,gangbang,"
	"get laid,goddam,goddamn,got laid,gotten laid,hardass,hardon,jackass,kickass,knobhead,milf,"
	"minge,nookie,nooky,nutsack,paypig,pecker,piece of tail,poon,poontang,prick,prickteaser,"
	"pussy,putz,quim,rimjob,schlong,schmuck,shmuck,sideboob,skank,skanky,smartass,sodding,thot,"
	"tit,tosser,twimbo,whooty,";

/* Slurs on descent, faith, sex, sexuality or disability. */
static const char english_slurs[] =
	"beaner,bimbo,blackamoor,boche,bulldyke,caffre,chinaman,chinamen,chinawoman,chinawomen,chink,"
	"chinky,christ killer,closet queen,colored people,colored person,coloured people,"
	"coloured person,coolie,cooly,coon,coonass,cretin,cripple,dago,darkey,darkie,darky,dike,dyke,"
	"fag,fagot,floozie,floozy,ginzo,golliwog,golliwogg,gollywog,greaseball,gringo,gyppo,"
	"half breed,half caste,harlot,harlotry,honkey,honkie,honky,hottentot,hussy,hymie,"
	"idiot savant,indian giver,injun,jap,jew baiter,jew boy,jew bush,jew down,jew's ear,jewbush,"
	"jewess,jewfish,jigaboo,kaffir,kafir,kike,kraut,krauthead,ladyboy,lezzie,libtard,"
	"mental defective,mental retardation,mentally retarded,mongolian idiocy,mongolism,mongoloid,"
	"mulatto,negress,negro,negroid,nigga,niggah,niggard,niggardliness,niggardly,niggardness,"
	"niggaz,octoroon,paki,papist,papistic,papistical,picaninny,piccaninny,pickaninny,pikey,"
	"polack,poof,poofter,poove,popery,popish,quadroon,raghead,red indian,redneck,redskin,retard,"
	"sambo,she male,sheeny,shemale,shiksa,shikse,shirtlifter,shylock,slant eye,slattern,sodomite,"
	"spaz,spic,spik,squaw,squaw man,squawbush,squawfish,squawroot,strumpet,tar baby,towelhead,"
	"trannie,tranny,trollop,uncle tom,wandering jew,wetback,white trash,whitey,wog,wop,"
	"yellow peril,yellow race,yid,zipperhead,";

/* Offensive by themselves, but not in Homo sapiens, cum laude or pansy orchid. */
static const char english_alone[] =
	"abo,amerindian race,baby mama,ball breaker,ball buster,bawd,beat off,berk,black race,boong,"
	"butch,caffer,call girl,cathouse,chinee,cockup,cocotte,crone,cum,douche bag,eff,eskimo,"
	"esquimau,fancy woman,fanny,fatso,frig,get it on,gimp,gimpy,gip,gipsy,git,go down on,gook,"
	"goy,goyim,gyp,gypped,gypsy,hag,half wit,hard on,have it away,have it off,ho,homo,homophile,"
	"hooker,horniness,horny,idiot,idiotic,imbecile,indian race,jailbait,knocker,lady of pleasure,"
	"lesbo,limey,loose woman,midget,mixed blood,mohammedan,mongolian race,moron,muhammadan,nance,"
	"nancy,nigra,nymphet,nympho,old bag,paleface,perv,pommy,ponce,prick teaser,puss,queer,"
	"red man,red men,retardation,roll in the hay,screwing,scum bag,scumbag,sex bomb,sex kitten,"
	"sexpot,she bop,sixty nine,soixante neuf,spastic,spick,spook,sporting lady,street girl,"
	"streetwalker,tard,tribade,wench,wencher,wet dream,whack off,working girl,xxx,yellow man,"
	"yellow men,yellow woman,yellow women,";

/* Slang and archaic words that wordnets list beside the plain ones, with no label. */
static const char english_slang[] =
	"affright,ambulance chaser,bacca,baccy,bagnio,barmy,batty,bawdyhouse,bazoo,beldam,bennie,"
	"betwixt,big house,billyo,biz,blabbermouth,blighter,blockhead,bloke,bod,boffo,bogtrotter,"
	"bonce,bonehead,bonkers,booze,boozer,boozing,boozy,bozo,brewski,brolly,bruiser,buckaroo,"
	"buckeroo,bughouse,bumf,bumph,bushwhacker,buttinsky,ca ca,calaboose,cancer stick,chick flick,"
	"chiseler,chiseller,chokey,choky,chouse,chowderhead,chump,ciggy,clink,clobber,clodhopper,"
	"clunker,codger,coffin nail,conk,cop shop,cornball,crackpot,crapulence,crumbum,cuppa,cuss,"
	"dame,deadbeat,derp,derpy,deuce ace,dimwit,dinero,dingbat,dipso,doc,doggie,doggy,dolt,doodad,"
	"doofus,doohickey,doojigger,dork,druggie,duds,dumbhead,dummkopf,dunce,dunderhead,"
	"earth closet,egghead,enclothe,ere,erstwhile,esurient,fain,fair sex,fathead,fella,feller,"
	"fink,flatfoot,fleabag,flivver,flophouse,forsooth,forty winks,fuzz,gasbag,gat,gazump,geezer,"
	"gelt,get a line,gewgaw,ghetto blaster,gink,gismo,gob,goggle box,goofball,goon,grog,gubbins,"
	"gumshoe,habiliment,half pint,hatful,hayseed,headshrinker,hick,hither,hock shop,honker,hooch,"
	"hoosegow,hoosgow,hootch,hooter,hot seat,idiot box,jack tar,jakes,jalopy,java,joe,john,"
	"junkie,junky,keister,kettle of fish,kiddy,kisser,klutz,knucklehead,kooky,larn,lav,loco,loo,"
	"looney,loony,loopy,lowlife,lubber,lummox,lunkhead,mayhap,meathead,medico,megrims,methinks,"
	"mickle,moke,moolah,moppet,muggins,murphy,mutton quad,muttonhead,nina from carolina,"
	"nincompoop,niner,ninny,nipper,nitwit,noggin,nosh,numskull,nutcase,nutter,oaf,old lady,"
	"old salt,old woman,passel,pee,pee pee,peeing,pelf,peradventure,perchance,piddle,pillock,"
	"pinhead,pinny,plonk,poesy,pokey,poky,pooch,poop,prat,prithee,privy,prof,pudden head,"
	"pudding head,raiment,rotgut,rotter,rozzer,rube,rug rat,sawbones,schlemiel,schlep,schlepper,"
	"schnook,schnoz,schnozzle,sea dog,shamus,shekels,sherlock,shlemiel,shlep,shlepper,shnook,"
	"shufti,shyster,simoleons,sissy,slammer,slob,smacker,small fry,smol,snitch,snitcher,snoot,"
	"sot,sourpuss,spoopy,sporting house,sprog,spud,squealer,stool pigeon,stoolie,stoolpigeon,"
	"stumblebum,stupe,tater,telly,thingamabob,thingamajig,thingmabob,thingmajig,thingumabob,"
	"thingumajig,thingummy,thither,threescore,thunder mug,ticker,tiddler,tike,titfer,tog,toke,"
	"tooshie,tootsie,turnt,tush,twerp,twirp,twit,tyke,vittles,wacko,wampum,war paint,wee wee,"
	"weewee,weirdo,whacko,whatchamacallit,whatchamacallum,whatsis,whence,wherefore,whirlybird,"
	"whither,wimp,wino,wuss,yahoo,yclept,yob,yobbo,yobo,yokel,yon,";

static const char dutch[] =
	"flikker,godverdomme,hoer,klootzak,kut,lul,mongool,neger,neuken,nikker,slet,stront,trut,";

static const char french[] =
	"baiseur,bamboula,bite,bougnoule,branler,branleur,chier,chinetoque,connard,connasse,couille,"
	"couilles,enculer,enculé,foutre,gouine,merde,merdique,nichon,niquer,nègre,négresse,"
	"pouffiasse,putain,pute,pédé,salope,tapette,youpin,";

static const char german[] =
	"arsch,arschloch,ficken,fotze,hure,hurensohn,kacke,kanake,neger,nutte,scheisse,scheissen,"
	"schlampe,schwuchtel,titte,titten,wichsen,wichser,";

static const char italian[] =
	"cagare,cazzata,cazzo,checca,coglione,culattone,culo,fica,figa,fottere,frocio,merda,mignotta,"
	"minchia,negro,puttana,stronzata,stronzo,terrone,troia,vaffanculo,zoccola,";

static const char portuguese[] =
	"boceta,bosta,buceta,cagar,caralho,crioulo,cu,foda,foder,merda,paneleiro,porra,punheta,puta,"
	"sapatão,viado,";

static const char spanish[] =
	"bollera,cabrón,cagada,cagar,carajo,chingar,cojones,cojón,coño,culo,follar,gilipollas,"
	"hijoputa,joder,marica,maricón,mierda,negrata,pendejo,polla,puta,puto,ramera,sudaca,teta,"
	"tetas,verga,";

#endif
